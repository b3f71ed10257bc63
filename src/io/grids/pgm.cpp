// Netpbm's grey and colour maps, as bytes (P5, P6) or as text (P2, P3), after pgm(5) and ppm(5).
//
// Only the first image is read. The header's maxval is white, so samples with one other than 255
// are scaled to 16 bits, and a larger sample is an error. A header may have Windows line ends.
//
// stb_image reads neither text nor a few rows at a time, and does not scale by maxval.

#include "io/grids/codecs.h"
#include "io/grids/size_checks.h"

namespace talus::io {
namespace {

bool isPgmSpace(int character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

/// Whole numbers, between spaces and comments.
class PgmText {
public:
    PgmText(const OpenFile& file, std::uint64_t offset) : cursor_(file, offset) {}

    /// Also takes the one character that ends the number, or a comment with its line end.
    Result<int> number(int largest) {
        int character = next();
        while (isPgmSpace(character)) {
            character = next();
        }
        std::int64_t value = 0;
        bool found = false;
        for (; character >= '0' && character <= '9' && value <= largest; character = next()) {
            value = value * 10 + (character - '0');
            found = true;
        }
        TALUS_TRY(failure_);
        if (value > largest) {
            return damaged("the file is damaged: it has a number above ", largest);
        }
        if (character == end && (!found || value * 10 <= largest)) {
            return damaged("the file is cut short", found ? ", or lacks its last line end" : "");
        }
        if (character != end && !isPgmSpace(character)) {
            return damaged("the file is damaged: a whole number should be at byte ", offset() - 1);
        }
        return static_cast<int>(value);
    }

    std::uint64_t offset() const { return cursor_.offset() - unread_.size(); }

    /// Whether the last character was a carriage return, in a file whose lines end in two.
    bool isWithinLineEnd() const { return last_ == '\r' && sawWindowsLineEnd_; }

private:
    static constexpr int end = -1;

    int next() {
        if (take() == '#') {
            while (take() != end && last_ != '\n' && last_ != '\r') {
            }
        }
        return last_;
    }

    int take() {
        if (unread_.empty()) {
            const Result<std::span<const std::byte>> some = cursor_.readSome();
            if (!some) {
                failure_ = some.error();
            }
            if (!some || some->empty()) {
                return last_ = end;
            }
            unread_ = *some;
        }
        const int character = std::to_integer<int>(unread_.front());
        unread_ = unread_.subspan(1);
        sawWindowsLineEnd_ = sawWindowsLineEnd_ || (last_ == '\r' && character == '\n');
        return last_ = character;
    }

    FileCursor cursor_;
    std::span<const std::byte> unread_;
    Result<> failure_;
    int last_ = end;
    bool sawWindowsLineEnd_ = false;
};

class PgmReader final : public GridReader {
public:
    explicit PgmReader(const OpenFile& file) : file_(file), text_(file, 2) {}

    Result<> open(const Limits& limits) {
        TALUS_TRY(readHeader());
        TALUS_TRY(checkLimits(info.image, limits));
        const std::uint64_t count = ImageDesc{info.image.size, info.image.channels}.totalBytes();
        const std::uint64_t least = isText_ ? 2 * count - 1 : count * sampleBytes();
        offset_ = text_.offset();
        if (!isText_) {
            TALUS_TRY(skipLineFeed(least));
        }
        if (offset_ + least > file_.size) {
            return claimsTooMuch(info.image.size, file_.size);
        }
        return {};
    }

    Result<> readRows(std::span<std::byte> rows) override {
        if (!isText_ && (white_ == 255 || white_ == 65535)) {
            TALUS_TRY(readBytes(rows));
            convertByteOrder(rows, sampleBytes(), true);
            return {};
        }
        return white_ == 255 ? readScaled<std::uint8_t>(rows) : readScaled<std::uint16_t>(rows);
    }

private:
    Result<> readHeader() {
        std::array<std::byte, 2> magic{};
        TALUS_TRY(file_.read(0, magic));
        const char kind = asText(magic)[1];
        isText_ = kind == '2' || kind == '3';
        for (int* field : {&info.image.size.x, &info.image.size.y, &white_}) {
            const Result<int> value =
                text_.number(field == &white_ ? 65535 : std::numeric_limits<int>::max());
            TALUS_TRY(value);
            if (*value == 0) {
                return damaged("the file is damaged: its width, height or maxval is 0");
            }
            *field = *value;
        }
        info.image.channels = kind == '3' || kind == '6' ? 3 : 1;
        info.image.type = white_ == 255 ? SampleType::UInt8 : SampleType::UInt16;
        return {};
    }

    /// One character ends the header, by the rules; programs on Windows write two.
    Result<> skipLineFeed(std::uint64_t pixelBytes) {
        if (text_.isWithinLineEnd() || offset_ + 1 + pixelBytes == file_.size) {
            std::array<std::byte, 2> pair{};
            TALUS_TRY(file_.read(offset_ - 1, pair));
            offset_ += asText(pair) == "\r\n" ? 1 : 0;
        }
        return {};
    }

    std::size_t sampleBytes() const { return white_ > 255 ? 2 : 1; }

    Result<> readBytes(std::span<std::byte> bytes) {
        return file_.read(std::exchange(offset_, offset_ + bytes.size()), bytes);
    }

    template <class Sample>
    Result<> readScaled(std::span<std::byte> rows) {
        constexpr std::uint32_t full = std::numeric_limits<Sample>::max();
        const std::span samples(reinterpret_cast<Sample*>(rows.data()),
                                rows.size() / sizeof(Sample));
        std::vector<std::byte> stored(isText_ ? 0 : samples.size() * sampleBytes());
        TALUS_TRY(readBytes(stored));
        for (std::size_t i = 0; i < samples.size(); ++i) {
            const Result<int> value = isText_ ? text_.number(white_) : storedSample(stored, i);
            TALUS_TRY(value);
            samples[i] = static_cast<Sample>((*value * full + white_ / 2) / white_);
        }
        return {};
    }

    Result<int> storedSample(std::span<const std::byte> stored, std::size_t index) const {
        int value = 0;
        for (const std::byte part : stored.subspan(index * sampleBytes(), sampleBytes())) {
            value = value * 256 + std::to_integer<int>(part);
        }
        if (value > white_) {
            return damaged("the file is damaged: it has a number above ", white_);
        }
        return value;
    }

    const OpenFile& file_;
    PgmText text_;
    std::uint64_t offset_ = 0; ///< Of the next sample, unless they are text.
    bool isText_ = false;
    int white_ = 0; ///< The header's maxval.
};

} // namespace

bool startsAsPgm(std::string_view start) {
    return start.size() >= 3 && start[0] == 'P' &&
           std::string_view("2356").find(start[1]) != std::string_view::npos &&
           (isPgmSpace(start[2]) || start[2] == '#');
}

OpenedGrid openPgm(const GridSource& source) {
    auto reader = std::make_unique<PgmReader>(source.file);
    TALUS_TRY(reader->open(source.options.limits));
    return {std::move(reader)};
}

} // namespace talus::io
