#include "sample/sample.h"

#include "sample/materials.h"
#include "sample/noise.h"
#include "sample/pixels.h"

#include <glm/geometric.hpp>

#include <cmath>

namespace talus::examples {
namespace {

// The metres of relief from which a map is taken for more than a garden, and than hills.
constexpr float countryRelief = 150;
constexpr float mountainRelief = 900;

constexpr int maskSide = 512;

/// A survey reads a tile for each place, where the map is streamed. So one of more samples than
/// this gets few places, and no masks from them.
constexpr double mostSamplesForMasks = 4200.0 * 4200;
constexpr int sparseSide = 48;

/// A terrain at no more than a mask's size, in metres after scaling.
struct Survey {
    Field heights; ///< NaN where samples are missing.
    Vec2 cellSize{0};
    bool isSparse = false;
    std::vector<float> ranked{}; ///< A fair share of the heights, from the lowest. Never empty.

    float lowest() const { return ranked.front(); }
    float relief() const { return ranked.back() - ranked.front(); }

    /// The height that this share of the ground lies below.
    float heightAbove(float share) const {
        return ranked[static_cast<std::size_t>(share * static_cast<float>(ranked.size() - 1))];
    }
    /// Height maps show the sea as a plain at their lowest height.
    bool hasSea() const { return heightAbove(0.02f) == lowest(); }
};

Survey surveyOf(const Terrain& terrain, const Hooks& hooks) {
    const HeightMap& map = terrain.heightMap();
    const bool yIsUp =
        terrain.space() == Space::RightHandedYUp || terrain.space() == Space::LeftHandedYUp;
    const DVec3 given = glm::abs(terrain.transform().scale);
    const Vec3 scale = yIsUp ? given : DVec3(given.x, given.z, given.y);

    const bool isSparse =
        static_cast<double>(map.samples().x) * map.samples().y > mostSamplesForMasks;
    const IVec2 size = glm::min(map.samples(), isSparse ? sparseSide : maskSide);
    const Vec2 stride = Vec2(map.samples()) / Vec2(size);
    const auto heightAt = [&](IVec2 at) {
        return map.sample(IVec2((Vec2(at) + 0.5f) * stride)).value_or(NAN) * scale.y;
    };
    Survey survey{generate(size, hooks, heightAt),
                  stride * Vec2(map.spacing()) * Vec2(scale.x, scale.z), isSparse};

    const std::span<const float> heights = survey.heights.values();
    for (std::size_t index = 0; index < heights.size(); index += 1 + heights.size() / 40000)
        if (!std::isnan(heights[index]))
            survey.ranked.push_back(heights[index]);
    if (survey.ranked.empty())
        survey.ranked.push_back(0);
    std::ranges::sort(survey.ranked);
    return survey;
}

/// The heights at which the cover changes. They come from the map's own heights, so that any range
/// of mountains has a little snow on top and a belt of bare ground below that.
struct Belts {
    float treeLine = INFINITY;
    float snowLine = INFINITY;
    float blur = 1; ///< How far these lines wander up and down.
};

Belts beltsOf(const Survey& survey) {
    if (survey.relief() < mountainRelief)
        return {};
    const float snowLine =
        std::max(survey.heightAbove(0.986f), survey.lowest() + 0.4f * survey.relief());
    return {.treeLine = std::min(survey.heightAbove(0.96f), snowLine - 0.05f * survey.relief()),
            .snowLine = snowLine,
            .blur = 0.04f * survey.relief()};
}

float patchesAt(IVec2 at) {
    return fractalNoise(Vec2(at) / 14.0f, {.seed = 50, .octaves = 3, .gain = 1});
}

/// Masks that make ragged what the rules would draw as contour lines: woods in red, bare ground
/// in green and snow in blue. Trees and snow both follow gullies across their lines.
Grid<Pixel<3>> paintMasks(const Survey& survey, const Belts& belts, const Hooks& hooks) {
    if (survey.isSparse)
        return generate(IVec2(maskSide), hooks,
                        [](IVec2 at) { return toPixel(Vec3(ramp(-2, 1, patchesAt(at)), 1, 1)); });
    const Field heights = blurred(survey.heights, 1, hooks);
    const Field surroundings = blurred(survey.heights, 3, hooks);
    return generate(heights.size(), hooks, [&](IVec2 at) {
        if (std::isnan(surroundings[at]))
            return Pixel<3>(255);
        const float steepness = glm::length(gradient(heights, at) / survey.cellSize);
        const float depth = (surroundings[at] - heights[at]) / survey.cellSize.x;
        const float gully = std::clamp(20 * depth, -1.5f, 1.5f);
        const float patches = patchesAt(at);

        const float woods = 0.22f * patches + 9 * steepness;
        const float bare = (heights[at] - belts.treeLine) / belts.blur + 0.3f * patches - gully;
        const float snow = (heights[at] - belts.snowLine) / belts.blur + 0.2f * patches + gully;
        return toPixel(Vec3(ramp(0, 1.1f, woods), ramp(-1, 1, bare), ramp(-0.5f, 0.5f, snow)));
    });
}

Rule above(float low, std::optional<float> softness = {}) {
    return {.low = low, .high = INFINITY, .softness = softness};
}

Rule below(float high, std::optional<float> softness = {}) {
    return {.low = -INFINITY, .high = high, .softness = softness};
}

struct Masks {
    Mask woods, bare, snow;
};

Result<Masks> makeMasks(const Survey& survey, const Belts& belts, const Hooks& hooks) {
    const Result<Image> image = toImage(paintMasks(survey, belts, hooks), hooks);
    if (!image)
        return image.error();
    Masks masks;
    for (const auto& [mask, channel] : {std::pair{&masks.woods, Channel::Red},
                                        {&masks.bare, Channel::Green},
                                        {&masks.snow, Channel::Blue}}) {
        const Result<Mask> made = Mask::create(*image, channel, hooks);
        if (!made)
            return made.error();
        *mask = *made;
    }
    return masks;
}

std::vector<Layer> chooseLayers(const Survey& survey, const Belts& belts, const Masks& masks,
                                const Materials& materials) {
    const bool isCountry = survey.relief() >= countryRelief;
    const bool hasMountains = std::isfinite(belts.snowLine);
    // Where a mask draws the line, the rule only has to leave it room.
    const auto from = [&](float line) {
        return survey.isSparse ? above(line + belts.blur, 2 * belts.blur)
                               : above(line - 2 * belts.blur);
    };
    std::vector<Layer> layers{materials.grass};
    if (isCountry) {
        layers.push_back(tinted(materials.grass, "woods", {0.42f, 0.54f, 0.55f}));
        layers.back().mask = masks.woods;
        if (survey.isSparse)
            layers.back().slope = above(7, 6);
    }
    if (hasMountains) {
        layers.push_back(tinted(materials.rock, "bare ground", {0.5f, 0.45f, 0.42f}));
        layers.back().mask = masks.bare;
        layers.back().altitude = from(belts.treeLine);
    }
    layers.push_back(materials.rock);
    layers.back().slope = above(42, 8);
    if (hasMountains) {
        layers.push_back(materials.snow);
        layers.back().mask = masks.snow;
        layers.back().altitude = from(belts.snowLine);
        layers.back().slope = below(42, 10);
    }
    if (isCountry && survey.hasSea()) {
        layers.push_back(materials.sand);
        layers.back().altitude = below(survey.lowest() + 0.5f, 1);
        layers.push_back({.name = "sea",
                          .material = {.tint = {0.015f, 0.05f, 0.09f}, .roughnessFactor = 0.45f},
                          .altitude = below(survey.lowest() + 0.1f, 0.5f)});
    }
    return layers;
}

} // namespace

Result<> addBuiltInLayers(Terrain& terrain, const Hooks& hooks) {
    const Result<Materials> materials = makeMaterials(hooks);
    if (!materials)
        return materials.error();
    const Survey survey = surveyOf(terrain, hooks);
    const Belts belts = beltsOf(survey);
    const Result<Masks> masks = makeMasks(survey, belts, hooks);
    if (!masks)
        return masks.error();

    Terrain covered = terrain;
    for (const Layer& layer : chooseLayers(survey, belts, *masks, *materials))
        if (const Result<LayerId> added = covered.addLayer(layer); !added)
            return added.error();
    terrain = covered;
    return {};
}

} // namespace talus::examples
