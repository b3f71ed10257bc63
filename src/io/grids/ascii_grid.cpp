// ESRI's ASCII grid: a header of keys and numbers, then the heights from the north-west corner.
//
// Keys may come in any case and order, and rows may be wrapped. A comma is always a decimal comma,
// so 1,234 is 1.234.

#include "io/grids/codecs.h"
#include "io/grids/companions.h"
#include "io/grids/size_checks.h"
#include "io/grids/word_reader.h"
#include "io/plain_text.h"

#include <cmath>
#include <map>

namespace talus::io {
namespace {

using AsciiHeader = std::map<std::string, double>;

bool isAsciiGridKey(std::string_view word) {
    constexpr std::string_view keys[] = {"ncols",     "nrows",     "xllcorner",    "yllcorner",
                                         "xllcenter", "yllcenter", "cellsize",     "dx",
                                         "dy",        "nodata",    "nodata_value", "byteorder"};
    return std::ranges::count(keys, inLowerCase(word)) > 0;
}

std::optional<double> plainNumber(std::string_view word) {
    double number = 0;
    const char* const end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(end - word.size(), end, number);
    return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

std::optional<double> numberAsPeopleWriteIt(std::string_view word) {
    if (const std::optional<double> number = plainNumber(word)) {
        return number;
    }
    std::string plain = inLowerCase(word.substr(word.starts_with('+') ? 1 : 0));
    std::ranges::replace(plain, ',', '.');
    // What GRASS, R and Microsoft's old C library write for no number.
    if (plain == "null" || plain == "na" || plain.starts_with("1.#") || plain.starts_with("-1.#")) {
        return std::numeric_limits<double>::quiet_NaN();
    }
    // The lowest double, rounded to fewer digits, is out of range.
    return plain.starts_with("-1.79") && plain.ends_with("308") ? -HUGE_VAL : plainNumber(plain);
}

Error notANumber(const WordReader& words) {
    std::string shown(words.word().substr(0, 40));
    std::ranges::replace_if(shown, [](unsigned char letter) { return letter > '~'; }, '?');
    return words.atLine(inQuotes(shown), " is not a number");
}

/// Leaves `words` at the first height.
Result<AsciiHeader> readAsciiHeader(WordReader& words) {
    AsciiHeader header;
    TALUS_TRY(words.advance());
    while (isAsciiGridKey(words.word())) {
        const std::string key = inLowerCase(words.word());
        TALUS_TRY(words.advance());
        if (words.word().empty()) {
            return words.atLine("the file is cut short after ", key);
        }
        const std::optional<double> value =
            key == "byteorder" ? 0.0 : numberAsPeopleWriteIt(words.word());
        if (!value) {
            return notANumber(words);
        }
        if (!header.emplace(key, *value).second) {
            return words.atLine(key, " is given twice");
        }
        TALUS_TRY(words.advance());
    }
    if (!words.word().empty() && !numberAsPeopleWriteIt(words.word())) {
        return damaged(notANumber(words).message, ", nor a key of the header");
    }
    return header;
}

std::optional<double> valueIn(const AsciiHeader& header, std::initializer_list<const char*> keys) {
    for (const char* key : keys) {
        if (const auto found = header.find(key); found != header.end()) {
            return found->second;
        }
    }
    return std::nullopt;
}

Result<int> sideIn(const AsciiHeader& header, const char* key) {
    const double side = valueIn(header, {key}).value_or(0);
    if (side < 1 || side != std::floor(side)) {
        return damaged("the header needs ", key, ", as a whole number above zero");
    }
    if (side > maxSide) {
        return overLimit(key, " is ", side, ", and the limit is ", maxSide);
    }
    return static_cast<int>(side);
}

Result<Georeference> placeIn(const AsciiHeader& header, int rows, const GridSource& source) {
    const DVec2 cell(valueIn(header, {"dx", "cellsize"}).value_or(0),
                     valueIn(header, {"dy", "cellsize"}).value_or(0));
    if (!(cell.x > 0) || !(cell.y > 0)) {
        return damaged("the header needs a cellsize, or dx and dy, above zero");
    }
    DVec2 corner(valueIn(header, {"xllcorner", "xllcenter"}).value_or(0),
                 valueIn(header, {"yllcorner", "yllcenter"}).value_or(0));
    corner -= cell / 2.0 * DVec2(header.count("xllcenter"), header.count("yllcenter"));
    corner.y += rows * cell.y;
    return Georeference{corner, {cell.x, 0}, {0, -cell.y}, unitsBeside(source)};
}

class AsciiGridReader final : public GridReader {
public:
    explicit AsciiGridReader(const OpenFile& file) : words_(file) {}

    Result<> open(const GridSource& source) {
        const Result<AsciiHeader> header = readAsciiHeader(words_);
        TALUS_TRY(header);
        const Result<int> columns = sideIn(*header, "ncols");
        const Result<int> rows = sideIn(*header, "nrows");
        TALUS_TRY(columns);
        TALUS_TRY(rows);
        info.image = {{*columns, *rows}, 1, SampleType::Float32};
        TALUS_TRY(checkLimits(info.image, source.options.limits));
        if (promised() > source.file.size / 2) { // A digit and a space for each.
            return claimsTooMuch(info.image.size, source.file.size);
        }

        info.nodata = valueIn(*header, {"nodata_value", "nodata"});
        const Result<Georeference> place = placeIn(*header, *rows, source);
        TALUS_TRY(place);
        applyGeoreference(info, *place, source);
        return {};
    }

    Result<> readRows(std::span<std::byte> rows) override {
        constexpr double largest = std::numeric_limits<float>::max();
        for (float& height :
             std::span(reinterpret_cast<float*>(rows.data()), rows.size() / sizeof(float))) {
            if (words_.word().empty()) {
                return words_.atLine("the file is cut short: it has ", taken_, " of the ",
                                     promised(), " values that ncols and nrows call for");
            }
            const std::optional<double> number = numberAsPeopleWriteIt(words_.word());
            if (!number) {
                return notANumber(words_);
            }
            height = std::abs(*number) > largest ? HUGE_VALF : static_cast<float>(*number);
            ++taken_;
            TALUS_TRY(words_.advance());
        }
        if (taken_ == promised() && !words_.word().empty()) {
            return words_.atLine("there are more than the ", promised(),
                                 " values that ncols and nrows call for");
        }
        return {};
    }

private:
    std::uint64_t promised() const {
        return static_cast<std::uint64_t>(info.image.size.x) * info.image.size.y;
    }

    WordReader words_;
    std::uint64_t taken_ = 0;
};

} // namespace

bool startsAsAsciiGrid(std::string_view start) {
    constexpr std::string_view blanks = " \t\r\n";
    std::string text = WordReader::plainStart(start);
    text.erase(0, text.find_first_not_of(blanks));
    return isAsciiGridKey(text.substr(0, text.find_first_of(blanks)));
}

OpenedGrid openAsciiGrid(const GridSource& source) {
    auto reader = std::make_unique<AsciiGridReader>(source.file);
    TALUS_TRY(reader->open(source));
    return {std::move(reader)};
}

} // namespace talus::io
