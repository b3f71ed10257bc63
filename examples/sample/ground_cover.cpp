#include "sample/ground_cover.h"

#include "sample/noise.h"

#include <glm/geometric.hpp>

#include <cmath>

namespace talus::examples {
namespace {

/// All that decides what grows or lies at one sample.
struct Site {
    float height = 0;
    float steepness = 0; ///< Rise over run.
    float sunniness = 0; ///< The part of the steepness that faces the default sun.
    float hollow = 0;
    float scree = 0;
    float riverbed = 0;
    // Noise from about -1 to 1, so that no border follows a contour.
    float regions = 0; ///< Hundreds of metres across.
    float patches = 0; ///< Tens of metres.
    float speckle = 0; ///< From sample to sample.
};

float grassAt(const Site& site) {
    const float exposure = site.height + 130 * site.regions + 70 * site.patches;
    const float steepestTurf = glm::mix(1.12f, 0.1f, ramp(400, 1350, exposure));
    const float hold = steepestTurf - site.steepness + 0.1f * site.patches + 0.11f * site.speckle;
    return ramp(-0.1f, 0.1f, hold - 0.6f * site.scree);
}

float sandAt(const Site& site) {
    return ramp(0.3f, 0.45f, site.riverbed + 0.5f * site.patches * site.riverbed);
}

/// Snow lasts longest in gullies and on the shaded side, and slides off the steepest faces.
float snowAt(const Site& site) {
    const float cold = site.height + 90 * site.regions + 40 * site.patches - 70 * site.sunniness +
                       30 * std::clamp(site.hollow, -4.0f, 6.0f);
    const float steepestSnow = glm::mix(0.65f, 1.35f, ramp(850, 1450, cold));
    const float hold = steepestSnow - site.steepness + 0.04f * site.hollow + 0.1f * site.speckle;
    return ramp(930, 990, cold) * ramp(-0.15f, 0.15f, hold);
}

// Colours are sRGB, and about 0.8 leaves a material as it is.

Vec3 grassColor(const Site& site) {
    constexpr Vec3 meadow{0.72f, 0.78f, 0.72f};
    constexpr Vec3 parched{0.89f, 0.82f, 0.82f};
    constexpr Vec3 woods{0.38f, 0.47f, 0.48f};

    const float dryness = 0.2f + site.height / 1100 + 0.35f * site.regions + 0.3f * site.patches +
                          0.2f * site.sunniness - 0.06f * site.hollow;
    const float shelter = 0.55f * site.regions + 0.4f * site.patches + 0.2f * site.speckle +
                          0.06f * site.hollow - 0.25f * site.sunniness +
                          0.55f * ramp(0.1f, 0.45f, site.steepness) +
                          0.5f * ramp(0.02f, 0.1f, site.riverbed) - ramp(350, 850, site.height);
    return glm::mix(glm::mix(meadow, parched, ramp(0, 1.1f, dryness)) * (1 + 0.025f * site.speckle),
                    woods * (1 + 0.28f * site.speckle), ramp(0.22f, 0.4f, shelter));
}

Vec3 rockColor(const Site& site) {
    constexpr Vec3 cool{0.63f, 0.67f, 0.72f};
    constexpr Vec3 warm{0.76f, 0.755f, 0.74f};
    const float shade = 1 + 0.14f * site.patches + 0.08f * site.speckle + 0.05f * site.scree -
                        0.22f * ramp(0.8f, 1.5f, site.steepness);
    return glm::mix(cool, warm, ramp(-0.6f, 0.6f, site.regions)) * shade;
}

/// The river itself is only a colour on its gravel, as clear and shallow water is.
Vec3 sandColor(const Site& site) {
    constexpr Vec3 dry{0.68f, 0.72f, 0.74f};
    constexpr Vec3 water{0.34f, 0.52f, 0.63f};
    return glm::mix(dry, water, ramp(0.58f, 0.72f, site.riverbed + 0.1f * site.patches));
}

} // namespace

GroundCover coverGround(const Landscape& landscape, const Hooks& hooks) {
    const Field& heights = landscape.heights;
    const Field regions = tabulate(256, hooks, [](Vec2 place) {
        return fractalNoise(place * 11.0f, {.seed = 40, .octaves = 3, .gain = 0.65f});
    });
    const Field patches = tabulate(1024, hooks, [](Vec2 place) {
        return fractalNoise(place * 90.0f, {.seed = 41, .octaves = 3, .gain = 0.7f});
    });

    GroundCover cover{Grid<Pixel<4>>(heights.size()), Grid<Pixel<3>>(heights.size())};
    forEachPosition(heights.size(), hooks, [&](IVec2 at) {
        const Vec2 place = heights.place(at);
        const Vec2 uphill = gradient(heights, at) / cellSize(heights);
        const Site site{.height = heights[at],
                        .steepness = glm::length(uphill),
                        .sunniness = glm::dot(uphill, Vec2(0.7f)),
                        .hollow = landscape.hollow.sample(place),
                        .scree = landscape.scree.sample(place),
                        .riverbed = landscape.riverbed.sample(place),
                        .regions = regions.sample(place),
                        .patches = patches.sample(place),
                        .speckle = 2 * randomAt(at, 42).x - 1};
        const float grass = grassAt(site);
        const float sand = sandAt(site);
        const float snow = snowAt(site);
        cover.masks[at] = toPixel(Vec4(site.scree, grass, sand, snow));

        const Vec3 ground = glm::mix(rockColor(site), grassColor(site), grass);
        cover.colors[at] =
            toPixel(glm::mix(glm::mix(ground, sandColor(site), sand), Vec3(0.8f), snow));
    });
    return cover;
}

} // namespace talus::examples
