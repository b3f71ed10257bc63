#include "io/grids/companions.h"

#include "io/grids/word_reader.h"
#include "io/plain_text.h"

namespace talus::io {
namespace {

std::optional<OpenFile> openCompanion(const GridSource& source,
                                      std::initializer_list<const char*> endings) {
    if (source.path.empty()) {
        return std::nullopt;
    }
    const std::string stem(
        source.path.substr(0, source.path.size() - endingOf(source.path).size()));
    for (const char* ending : endings) {
        if (Result<OpenFile> file = openSource(stem + ending, source.options)) {
            return *std::move(file);
        }
    }
    return std::nullopt;
}

} // namespace

MapUnits unitsBeside(const GridSource& source) {
    const std::optional<OpenFile> file = openCompanion(source, {".prj", ".PRJ"});
    if (!file) {
        return {};
    }
    const Result<std::vector<std::byte>> text = readWhole(*file);
    const MapUnits units = text ? unitsOfProjection(asText(*text)) : MapUnits{};
    if (units.kind == MapUnits::Kind::Unknown) {
        source.log(LogLevel::Warning, "the .prj beside it names no units, and is ignored");
    }
    return units;
}

std::optional<Georeference> placeBeside(const GridSource& source) {
    const std::optional<OpenFile> file = openCompanion(source, {".tfw", ".TFW", ".tifw", ".wld"});
    if (!file) {
        return std::nullopt;
    }
    // The step to the next column, that to the next row, and the middle of the first sample.
    std::array<DVec2, 3> pairs{};
    WordReader words(*file);
    for (int index = 0; index < 6; ++index) {
        std::string word(words.advance() ? words.word() : "");
        std::ranges::replace(word, ',', '.');
        const std::optional<double> number = leadingNumber(word);
        if (!number) {
            source.log(LogLevel::Warning,
                       "the world file beside it does not have six numbers, and is ignored");
            return std::nullopt;
        }
        pairs[index / 2][index % 2] = *number;
    }
    const auto& [columnStep, rowStep, middle] = pairs;
    return Georeference{middle - (columnStep + rowStep) / 2.0, columnStep, rowStep,
                        unitsBeside(source)};
}

} // namespace talus::io
