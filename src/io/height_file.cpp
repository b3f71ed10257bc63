#include <talus/io/height_file.h>

#include "file_access.h"
#include "formats.h"
#include "raw.h"

#include <cmath>

namespace talus::io {
namespace {

std::optional<SampleType> rawTypeByEnding(std::string_view ending) {
    if (ending == ".r8") {
        return SampleType::UInt8;
    }
    if (ending == ".r16") {
        return SampleType::UInt16;
    }
    if (ending == ".r32") {
        return SampleType::Float32;
    }
    return std::nullopt;
}

bool isRaw(std::span<const std::byte> file, std::string_view ending, const HeightFileDesc& desc) {
    const Format* format = recognise(file);
    if (ending == ".raw" || rawTypeByEnding(ending)) {
        // Samples can spell a short signature by chance.
        constexpr std::size_t convincingLength = 5;
        return !format || format->signature.size() < convincingLength;
    }
    return !format && (desc.rawSize || desc.rawType);
}

Result<Image> loadSamples(std::string_view path, const HeightFileDesc& desc,
                          const ReadOptions& options) {
    const Result<std::vector<std::byte>> file = readFile(path, options);
    if (!file) {
        return file.error();
    }
    const std::string ending = endingOf(path);
    if (isRaw(*file, ending, desc)) {
        const std::optional<SampleType> type =
            desc.rawType ? desc.rawType : rawTypeByEnding(ending);
        return decodeRaw(*file, {desc.rawSize, type, desc.bigEndian}, options);
    }
    if ((desc.rawSize || desc.rawType || desc.bigEndian) && options.hooks.log) {
        options.hooks.log(LogLevel::Warning,
                          std::string(path) +
                              ": the RAW size, type and byte order are ignored: it is no RAW file");
    }
    return decodeAnyFormat(*file, ending, options);
}

Result<> checkExtent(const HeightFileDesc& desc) {
    if (desc.size && desc.spacing) {
        return Error{ErrorCode::InvalidArgument, "give a spacing or a size, not both"};
    }
    const auto isLength = [](double metres) { return metres > 0 && std::isfinite(metres); };
    if (desc.size && !(isLength(desc.size->x) && isLength(desc.size->y))) {
        return Error{ErrorCode::InvalidArgument, "the size must be finite and above zero"};
    }
    return {};
}

DVec2 spacingOf(const HeightFileDesc& desc, IVec2 samples) {
    if (!desc.size) {
        return desc.spacing.value_or(DVec2(1));
    }
    // A map with no cells is for HeightMap::create to refuse, and not for its spacing.
    return *desc.size / DVec2(std::max(samples.x - 1, 1), std::max(samples.y - 1, 1));
}

} // namespace

Result<HeightMap> loadHeightMap(std::string_view path, const HeightFileDesc& desc,
                                const ReadOptions& options) {
    if (const Result<> checked = checkExtent(desc); !checked) {
        return inFile(path, checked.error());
    }
    const Result<Image> samples = loadSamples(path, desc, options);
    if (!samples) {
        return inFile(path, samples.error());
    }
    const HeightMapDesc mapDesc{
        .spacing = spacingOf(desc, samples->size()), .range = desc.range, .nodata = desc.nodata};
    return inFile(path, HeightMap::create(*samples, mapDesc, options.hooks));
}

} // namespace talus::io
