#include "peers/elevation.h"

#include "common/failure.h"

#include <talus/io/image_file.h>

#include <cstring>

namespace talus::test {
namespace {

using examples::orThrow;

Elevation load(const std::string& name, double spacing, double metersPerUnit) {
    const Image image = orThrow(io::loadImage(TALUS_TEST_DATA "/dem/" + name));
    const int side = image.size().x;
    if (image.desc() != ImageDesc{IVec2(side), 1, SampleType::UInt16})
        throw examples::Failure(name + " is not a square of 16-bit samples");
    std::vector<std::uint16_t> samples(image.pixels().size() / sizeof(std::uint16_t));
    std::memcpy(samples.data(), image.pixels().data(), image.pixels().size());
    return {std::move(samples), side, spacing, 65535 * metersPerUnit};
}

} // namespace

Terrain Elevation::terrain(const Hooks& hooks) const {
    const Image image = orThrow(Image::wrap({IVec2(side), 1, SampleType::UInt16},
                                            std::as_bytes(std::span(samples)), nullptr));
    const HeightMap map = orThrow(HeightMap::create(
        image, {.spacing = DVec2(spacing), .range = HeightRange{0, relief}}, hooks));
    return orThrow(Terrain::create(map, {}, hooks));
}

bool hasRealElevation() {
    return !std::string_view(TALUS_TEST_DATA).empty();
}

Elevation pugetSound() {
    return load("puget_1025_u16.png", 160, 0.1);
}

Elevation mountFuji() {
    return load("fuji_1025_u16.png", 30, 1.0 / 16);
}

} // namespace talus::test
