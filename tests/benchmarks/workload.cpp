#include "benchmarks/workload.h"

#include "common/failure.h"

#include <talus/query.h>

#include <glm/geometric.hpp>
#include <glm/gtc/type_precision.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>

namespace talus::bench {
namespace {

using examples::orThrow;

constexpr int side = 4097;
constexpr double relief = 600;

constexpr int octaves = 9;
constexpr float longestWave = 1100;
constexpr float octaveGain = 0.44f;

std::uint32_t hash(IVec2 point, int seed) {
    std::uint32_t bits = static_cast<std::uint32_t>(point.x) * 0x9E3779B1U ^
                         static_cast<std::uint32_t>(point.y) * 0x85EBCA77U ^
                         static_cast<std::uint32_t>(seed) * 0xC2B2AE3DU;
    bits = (bits ^ bits >> 15U) * 0x2C1B3C6DU;
    return (bits ^ bits >> 13U) * 0x297A2D39U >> 8U;
}

/// Value noise from -1 to 1.
float noise(Vec2 place, int seed) {
    const IVec2 cell(glm::floor(place));
    const Vec2 t = glm::smoothstep(0.0f, 1.0f, place - Vec2(cell));
    const auto at = [&](int x, int y) {
        return static_cast<float>(hash(cell + IVec2(x, y), seed)) / 0x800000 - 1;
    };
    return glm::mix(glm::mix(at(0, 0), at(1, 0), t.x), glm::mix(at(0, 1), at(1, 1), t.x), t.y);
}

float ridges(Vec2 place) {
    float sum = 0;
    float amplitude = 1;
    place /= longestWave;
    for (int octave = 0; octave < octaves; ++octave) {
        const float ridge = 1 - std::abs(noise(place, octave));
        sum += amplitude * ridge * ridge;
        amplitude *= octaveGain;
        place = Vec2(1.6f * place.x + 1.2f * place.y, 1.6f * place.y - 1.2f * place.x);
    }
    return sum;
}

template <class Pixel, class PixelAt>
std::vector<Pixel> tabulate(int size, const Hooks& hooks, const PixelAt& pixelAt) {
    const auto count = static_cast<std::size_t>(size);
    std::vector<Pixel> pixels(count * count);
    hooks.parallelFor(count, [&](std::size_t y) {
        for (std::size_t x = 0; x < count; ++x)
            pixels[y * count + x] = pixelAt(Vec2(x, y));
    });
    return pixels;
}

template <class Pixel>
Image imageOf(const ImageDesc& desc, const std::vector<Pixel>& pixels) {
    return orThrow(Image::create(desc, std::as_bytes(std::span(pixels))));
}

std::uint16_t stepOf(float value, Vec2 range) {
    return static_cast<std::uint16_t>(
        std::clamp((value - range.x) / (range.y - range.x), 0.0f, 1.0f) * 65535);
}

test::Elevation makeElevation(const Hooks& hooks, Vec2& range) {
    const std::vector<float> values = tabulate<float>(side, hooks, ridges);
    range = {std::ranges::min(values), std::ranges::max(values)};
    std::vector<std::uint16_t> samples(values.size());
    std::ranges::transform(values, samples.begin(),
                           [&](float value) { return stepOf(value, range); });
    return {.samples = std::move(samples), .side = side, .relief = relief};
}

/// Each corner of a lattice of triangles has a layer, unlike those of its neighbours, and weights
/// are barycentric. The lattice is the same for any count of layers.
float weightOf(int layer, int layers, Vec2 meters) {
    constexpr float latticeSpacing = 150;
    const Vec2 place = meters / latticeSpacing;
    const IVec2 cell(place);
    const Vec2 f = place - Vec2(cell);
    const auto share = [&](IVec2 corner, float weight) {
        const int group = static_cast<int>(hash(corner, 99)) % (layers / 4);
        return corner.x % 2 + 2 * (corner.y % 2) + 4 * group == layer ? weight : 0;
    };
    return share(cell, 1 - std::max(f.x, f.y)) + share(cell + 1, std::min(f.x, f.y)) +
           share(cell + (f.x > f.y ? IVec2(1, 0) : IVec2(0, 1)), std::abs(f.x - f.y));
}

Layer makeLayer(int layer, int layers, const Hooks& hooks) {
    constexpr int mapSide = 512;
    constexpr int paintSide = 1024;
    const auto color = [&](Vec2 texel) {
        // Layers four apart look alike, so that pictures with more of them can be compared.
        const Vec3 base(70 + 20 * (layer % 4), 120 - 10 * (layer % 4), 60);
        return glm::u8vec3(base * (1 + 0.3f * noise(texel / 8.0f, layer)));
    };
    const auto normal = [&](Vec2 texel) {
        const Vec3 tilted(noise(texel / 8.0f, layer + 100), noise(texel / 8.0f, layer + 200), 3);
        return glm::u8vec3(127.5f * glm::normalize(tilted) + 128.0f);
    };
    const auto weight = [&](Vec2 texel) {
        return static_cast<std::uint8_t>(255 * weightOf(layer, layers, 4.0f * texel));
    };
    return {
        .material = {.color =
                         imageOf({IVec2(mapSide), 3}, tabulate<glm::u8vec3>(mapSide, hooks, color)),
                     .normal = imageOf({IVec2(mapSide), 3},
                                       tabulate<glm::u8vec3>(mapSide, hooks, normal))},
        .tiling = {.scale = DVec2(0.25)},
        .weight = orThrow(Mask::create(
            imageOf({IVec2(paintSide)}, tabulate<std::uint8_t>(paintSide, hooks, weight)), {},
            hooks)),
    };
}

} // namespace

Workload::Workload(Hooks hooks)
    : hooks_(std::move(hooks)),
      elevation_(makeElevation(hooks_, range_)),
      bare_(elevation_.terrain(hooks_)) {}

Terrain Workload::paintedTerrain(int layers) const {
    Terrain terrain = bare_;
    for (int layer = 0; layer < layers; ++layer)
        orThrow(terrain.addLayer(makeLayer(layer, layers, hooks_)));
    return terrain;
}

Terrain Workload::withRules(Terrain terrain) const {
    for (int index = 0; index < 2; ++index) {
        Layer layer = makeLayer(index, 4, hooks_);
        layer.weight = {};
        layer.slope = index > 0 ? std::optional(Rule{40, 90}) : std::nullopt;
        orThrow(terrain.addLayer(layer));
    }
    return terrain;
}

DVec3 Workload::centreOfLarger(int longerSide) {
    return glm::round(DVec3(0.4, 0, -0.4) * static_cast<double>(longerSide - side));
}

std::uint16_t Workload::sampleOfLarger(int longerSide, IVec2 sample) const {
    const DVec3 centre = centreOfLarger(longerSide);
    return stepOf(ridges(Vec2(sample - (longerSide - side) / 2 + IVec2(centre.x, centre.z))),
                  range_);
}

float Workload::metresOf(std::uint16_t sample) {
    return static_cast<float>(relief * sample / 65535);
}

float Workload::marginAt(int level) const {
    // An octave spans 1, and rises by at most 6 sqrt(2) a wave. A point of a cell's triangle is on
    // average at most 1 / sqrt(2) cells from the corners that it is interpolated from.
    float sum = 0;
    for (int octave = 0; octave < octaves; ++octave)
        sum += std::pow(octaveGain, static_cast<float>(octave)) *
               std::min(std::ldexp(6 / longestWave, level + octave), 1.0f);
    return static_cast<float>(relief) * sum / (range_.y - range_.x) + metresOf(1);
}

double Workload::medianSlope() const {
    std::vector<double> slopes;
    for (int z = -2000; z < 2000; z += 37)
        for (int x = -2000; x < 2000; x += 37)
            slopes.push_back(std::acos(groundAt(bare_, {x + 0.7, 0, z + 0.2}).normal.y));
    std::ranges::sort(slopes);
    return glm::degrees(slopes[slopes.size() / 2]);
}

std::array<examples::Viewpoint, 2> Workload::viewpoints() const {
    const DVec3 corner = DVec3(-0.4, 0, 0.4) * (side - 1.0);
    const auto from = [&](double height) {
        return examples::Viewpoint{{corner.x, height, corner.z}, {0, height, 0}, 45};
    };
    return {from(groundAt(bare_, corner).position.y + 30), from(800)};
}

} // namespace talus::bench
