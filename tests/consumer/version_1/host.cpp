#include "host.h"

#include <cmath>
#include <cstdlib>
#include <iostream>

namespace host {

void require(bool holds, std::string_view what, const char* file, int line) {
    if (!holds) {
        std::cerr << file << ':' << line << ": " << what << '\n';
        std::_Exit(1);
    }
}

bool isNear(double value, double due, double gap) {
    return std::abs(value - due) <= gap;
}

bool isNear(const DVec3& value, const DVec3& due, double gap) {
    return isNear(value.x, due.x, gap) && isNear(value.y, due.y, gap) &&
           isNear(value.z, due.z, gap);
}

Image evenImage(std::uint8_t value, int channels) {
    const ImageDesc desc{.size = {4, 4}, .channels = channels};
    return take(Image::create(desc, std::vector(desc.totalBytes(), std::byte{value})));
}

Image rampImage() {
    std::vector<float> heights(33 * 17);
    for (std::size_t index = 0; index < heights.size(); ++index)
        heights[index] = static_cast<float>(index % 33) / 2;
    return take(Image::create({{33, 17}, 1, SampleType::Float32}, as_bytes(std::span(heights))));
}

Terrain ramp() {
    return take(Terrain::create(take(HeightMap::create(rampImage()))));
}

Terrain grassyRamp() {
    Terrain terrain = ramp();
    take(terrain.addLayer({.name = "grass"}));
    take(terrain.addLayer({.name = "rock"}));
    return terrain;
}

TriangleMesh triangle() {
    return take(TriangleMesh::create({.positions = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}},
                                      .faces = {{.vertices = {0, 1, 2}}},
                                      .normalCount = 1,
                                      .tangentCount = 1}));
}

Camera cameraAbove() {
    const Mat4 view(1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, -50, 1);
    const Mat4 projection(0.05f, 0, 0, 0, 0, 0.05f, 0, 0, 0, 0, -0.01f, 0, 0, 0, 0, 1);
    return {.view = view,
            .projection = projection,
            .viewport = {256, 256},
            .depth = DepthRange::ZeroToOne};
}

} // namespace host
