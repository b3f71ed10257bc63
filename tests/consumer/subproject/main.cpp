#include <talus/talus.h>

#include <cstdint>

/// Succeeds if a NaN is still a missing sample, which the host's fast maths would hide from Talus.
int main() {
    const std::uint32_t floats[] = {0, 0, 0, 0x7FC00000};
    const talus::Result<talus::Image> image = talus::Image::create(
        {.size = {2, 2}, .type = talus::SampleType::Float32}, std::as_bytes(std::span(floats)));
    if (!image) {
        return 1;
    }
    const talus::Result<talus::HeightMap> heights = talus::HeightMap::create(*image);
    return heights && heights->sample({0, 0}) && !heights->sample({1, 1}) ? 0 : 1;
}
