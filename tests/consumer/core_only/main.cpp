#include <talus/talus.h>

#include <cmath>

/// Succeeds if the middle of a ramp from 0 to 8 m, placed 100 m up, is at 104 m.
int main() {
    const float ramp[] = {0, 8, 0, 8};
    const talus::Result<talus::Image> image = talus::Image::create(
        {.size = {2, 2}, .type = talus::SampleType::Float32}, std::as_bytes(std::span(ramp)));
    if (!image) {
        return 1;
    }
    const talus::Result<talus::HeightMap> heights = talus::HeightMap::create(*image);
    if (!heights) {
        return 1;
    }
    const talus::Result<talus::Terrain> terrain =
        talus::Terrain::create(*heights, {.transform = {.position = {0, 100, 0}}});
    return terrain && std::abs(talus::groundAt(*terrain, {0, 0, 0}).position.y - 104) < 1e-6 ? 0
                                                                                             : 1;
}
