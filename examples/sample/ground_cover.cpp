#include "sample/ground_cover.h"

#include "sample/cave.h"
#include "sample/noise.h"
#include "sample/pixels.h"

#include <glm/geometric.hpp>

#include <array>
#include <cmath>

namespace talus::examples {
namespace {

constexpr float treeLine = 520;

/// All that decides what grows or lies at one sample.
struct Spot {
    float height = 0;
    float steepness = 0; ///< Rise over run.
    float sunniness = 0; ///< The part of the steepness that faces the default sun.
    float hollow = 0;
    float scree = 0;
    float riverbed = 0;
    float lakeDepth = 0;
    float fromCave = 0; ///< Metres.
    // Noise from about -1 to 1, so that no border follows a contour.
    float regions = 0; ///< Hundreds of metres across.
    float patches = 0; ///< Tens of metres.
    float tufts = 0;   ///< A few samples.
    float speckle = 0; ///< From sample to sample.

    /// The height that the climate is like. Ribs are milder than the gullies that avalanches sweep.
    float exposure() const { return height + 80 * regions + 45 * patches + 30 * hollow; }
};

float screeAt(const Spot& spot) {
    return ramp(0.1f, 0.7f, spot.scree + 0.15f * spot.speckle * spot.scree);
}

float grassAt(const Spot& spot) {
    const float steepestTurf =
        glm::mix(1.1f, 0.1f, ramp(450, 1300, spot.height + 110 * spot.regions + 60 * spot.patches));
    const float hold = steepestTurf - spot.steepness + 0.1f * spot.patches + 0.09f * spot.speckle;
    return ramp(-0.1f, 0.1f, hold - 0.75f * spot.scree * ramp(0.25f, 0.5f, spot.steepness));
}

float sandAt(const Spot& spot) {
    const float beach = ramp(-0.9f, -0.3f, spot.lakeDepth + 0.35f * spot.patches);
    const float bank = ramp(0.3f, 0.45f, spot.riverbed * (1 + 0.5f * spot.patches));
    return std::max({beach, bank, ramp(20, 12, spot.fromCave)});
}

/// Above 0 in the forest, which takes the slopes and leaves most of the valleys' floors to meadows.
float woodiness(const Spot& spot) {
    return 0.5f * spot.regions + 0.32f * spot.patches + 0.05f * spot.speckle - 0.24f +
           0.62f * ramp(0.08f, 0.4f, spot.steepness) + 0.2f * ramp(0.02f, 0.15f, spot.riverbed) -
           1.2f * ramp(treeLine - 220, treeLine + 160, spot.exposure()) -
           ramp(42, 22, spot.fromCave) - ramp(-2.5f, 0, spot.lakeDepth);
}

float waterAt(const Spot& spot) {
    return std::max(ramp(-0.15f, 0.25f, spot.lakeDepth),
                    ramp(0.55f, 0.72f, spot.riverbed + 0.1f * spot.patches));
}

/// Snow lasts longest in gullies and on the shaded side, and slides off the steepest faces.
float snowAt(const Spot& spot) {
    const float cold = spot.height + 90 * spot.regions + 40 * spot.patches - 70 * spot.sunniness +
                       26 * std::clamp(spot.hollow, -4.0f, 7.0f);
    const float steepestSnow = glm::mix(0.75f, 1.6f, ramp(900, 1500, cold));
    const float hold = steepestSnow - spot.steepness + 0.05f * spot.hollow + 0.12f * spot.speckle;
    return ramp(950, 1020, cold) * ramp(-0.15f, 0.15f, hold);
}

// Colours are sRGB, and about 0.8 leaves a material as it is.

Vec3 grassColor(const Spot& spot) {
    constexpr Vec3 sedge{0.6f, 0.68f, 0.62f};
    constexpr Vec3 meadow{0.78f, 0.8f, 0.7f};
    constexpr Vec3 parched{0.95f, 0.82f, 0.8f};
    const float dryness = 0.15f + spot.height / 1300 + 0.2f * spot.regions + 0.4f * spot.patches +
                          0.22f * spot.tufts + 0.2f * spot.sunniness -
                          0.3f * std::clamp(spot.hollow, -1.0f, 1.0f) - spot.riverbed;
    return glm::mix(glm::mix(sedge, meadow, ramp(-0.4f, 0.3f, dryness)), parched,
                    ramp(0.2f, 1.1f, dryness)) *
           (1 + 0.045f * spot.speckle - 0.14f * ramp(350, 750, spot.height));
}

Vec3 rockColor(const Spot& spot) {
    constexpr Vec3 cool{0.6f, 0.63f, 0.68f};
    constexpr Vec3 warm{0.7f, 0.69f, 0.68f};
    const float shade = 1 + 0.1f * spot.patches + 0.1f * spot.tufts + 0.1f * spot.speckle -
                        0.24f * ramp(0.9f, 2.0f, spot.steepness);
    return glm::mix(cool, warm, ramp(-0.6f, 0.6f, spot.regions)) *
           glm::mix(shade, 1.0f, spot.scree);
}

/// The bottom shows in the shallows, and the deep has the green of a glacier's meltwater.
Vec3 waterColor(const Spot& spot) {
    constexpr Vec3 shallow{0.86f, 0.8f, 0.7f};
    constexpr Vec3 shelf{0.5f, 0.8f, 0.76f};
    constexpr Vec3 deep{0.2f, 0.56f, 0.66f};
    const float depth = std::max(spot.lakeDepth, 5 * (spot.riverbed - 0.55f));
    return glm::mix(glm::mix(shallow, shelf, ramp(0, 2, depth)), deep, ramp(1, 10, depth));
}

class Surveyor {
public:
    Surveyor(const Landscape& landscape, const Hooks& hooks)
        : land_(landscape),
          regions_(tabulate(256, hooks,
                            [](Vec2 place) {
                                return fractalNoise(place * 11.0f,
                                                    {.seed = 40, .octaves = 3, .gain = 0.65f});
                            })),
          patches_(tabulate(landscape.heights.size().x / 2, hooks,
                            [](Vec2 place) {
                                return fractalNoise(place * 90.0f,
                                                    {.seed = 41, .octaves = 3, .gain = 0.7f});
                            })),
          tufts_(generate(IVec2(256), hooks, [](IVec2 at) {
              return fractalNoise(Vec2(at) / 8.0f + 0.3f,
                                  {.seed = 44, .octaves = 3, .gain = 0.9f, .period = 32});
          })) {}

    Spot operator()(IVec2 at) const {
        const Vec2 place = land_.heights.place(at);
        const Vec2 uphill = gradient(land_.heights, at) / cellSize(land_.heights);
        return {.height = land_.heights[at],
                .steepness = glm::length(uphill),
                .sunniness = glm::dot(uphill, Vec2(0.7f)),
                .hollow = land_.hollow.sample(place),
                .scree = land_.scree.sample(place),
                .riverbed = land_.riverbed.sample(place),
                .lakeDepth = land_.lakeDepth[at],
                .fromCave = glm::distance(inMeters(place), caveMouth),
                .regions = regions_.sample(place),
                .patches = patches_.sample(place),
                .tufts = tufts_.wrapped(at),
                .speckle = 2 * randomAt(at, 42).x - 1};
    }

private:
    const Landscape& land_;
    Field regions_;
    Field patches_;
    Field tufts_;
};

/// Makes a mask of each channel.
template <int Channels>
Result<> split(const Grid<Pixel<Channels>>& pixels, std::initializer_list<Mask*> masks,
               const Hooks& hooks) {
    const Result<Image> image = toImage(pixels, hooks);
    TALUS_TRY(image);
    for (int channel = 0; Mask * mask : masks) {
        const Result<Mask> made = Mask::create(*image, static_cast<Channel>(channel++), hooks);
        TALUS_TRY(made);
        *mask = *made;
    }
    return {};
}

Result<> paintLayers(GroundCover& cover, const Surveyor& survey, IVec2 size, const Hooks& hooks) {
    Grid<Pixel<3>> soils(size);
    Grid<Pixel<3>> waters(size);
    Grid<Pixel<3>> colors(size);
    forEachPosition(size, hooks, [&](IVec2 at) {
        const Spot spot = survey(at);
        const float grass = grassAt(spot);
        const float forest = grass * ramp(-0.12f, 0.12f, woodiness(spot));
        const float sand = sandAt(spot);
        const float water = waterAt(spot);
        const float snow = snowAt(spot);
        soils[at] = toPixel(Vec3(screeAt(spot), grass, forest));
        waters[at] = toPixel(Vec3(sand, water, snow));

        const float dampness = ramp(-0.5f, 0, spot.lakeDepth);
        Vec3 color = glm::mix(rockColor(spot), grassColor(spot), grass);
        color = glm::mix(color, Vec3(0.68f + 0.12f * spot.speckle), forest);
        color = glm::mix(color, Vec3(0.66f, 0.7f, 0.74f) * (1 - 0.15f * dampness), sand);
        color = glm::mix(color, waterColor(spot), water);
        colors[at] = toPixel(glm::mix(color, Vec3(0.8f), snow));
    });
    const Result<Image> image = toImage(colors, hooks);
    TALUS_TRY(image);
    cover.colors = *image;
    TALUS_TRY(split(soils, {&cover.scree, &cover.grass, &cover.forest}, hooks));
    return split(waters, {&cover.sand, &cover.water, &cover.snow}, hooks);
}

/// Spruces, larches, maples and shrubs. Larches take over towards the tree line, and maples and
/// shrubs stand along the forest's edges and the rivers.
Vec4 woodyPlantsAt(const Spot& spot) {
    const float wood = woodiness(spot);
    const float high = ramp(treeLine - 300, treeLine, spot.exposure() + 120 * spot.patches);
    const float mild = ramp(330, 200, spot.exposure());
    const float edge = ramp(0.22f, 0, std::abs(wood + 0.05f));
    const float open = (1 - sandAt(spot)) * ramp(25, 45, spot.fromCave);
    const float maples =
        mild * (edge + 0.03f + 0.4f * ramp(0, 0.2f, wood) * ramp(0, 0.6f, spot.patches));
    const float shrubs = 0.7f * edge + 0.01f + 0.3f * ramp(0.5f, 1.1f, spot.tufts) +
                         0.5f * high * ramp(0, 0.6f, spot.patches);
    return {1 - 0.7f * high - 0.6f * maples, 0.05f + 0.95f * high, maples * open,
            shrubs * open * grassAt(spot) * (1 - snowAt(spot))};
}

/// Boulders, stones, buttercups and lupins. Boulders come to rest below scree, and on the shore.
Vec4 smallThingsAt(const Spot& spot, IVec2 at) {
    const float dry = ramp(0.8f, 0.2f, spot.lakeDepth) * (1 - snowAt(spot));
    const float bare = std::max(sandAt(spot), 1 - grassAt(spot));
    const float boulders = 0.02f + 0.25f * ramp(0.3f, 0.9f, spot.patches) + 0.6f * spot.scree +
                           0.4f * sandAt(spot) + ramp(50, 25, spot.fromCave);
    const Vec2 drifts = noiseVector(Vec2(at) * 0.23f, 43);
    return {dry * boulders * ramp(14, 24, spot.fromCave), dry * (0.05f + bare),
            ramp(-0.3f, 0.7f, drifts.x), ramp(0.3f, 0.8f, drifts.y)};
}

Result<> paintFoliage(GroundCover& cover, const Surveyor& survey, IVec2 samples,
                      const Hooks& hooks) {
    // These masks are stretched by texel centres, and each centre is an odd sample.
    const IVec2 size = samples / 2;
    Grid<Pixel<4>> woody(size);
    Grid<Pixel<4>> low(size);
    forEachPosition(size, hooks, [&](IVec2 at) {
        const Spot spot = survey(2 * at + 1);
        woody[at] = toPixel(woodyPlantsAt(spot));
        low[at] = toPixel(smallThingsAt(spot, at));
    });
    TALUS_TRY(split(woody, {&cover.spruces, &cover.larches, &cover.maples, &cover.shrubs}, hooks));
    return split(low, {&cover.boulders, &cover.stones, &cover.buttercups, &cover.lupins}, hooks);
}

} // namespace

Result<GroundCover> coverGround(const Landscape& landscape, const Hooks& hooks) {
    const Surveyor survey(landscape, hooks);
    GroundCover cover;
    TALUS_TRY(paintLayers(cover, survey, landscape.heights.size(), hooks));
    TALUS_TRY(paintFoliage(cover, survey, landscape.heights.size(), hooks));
    return cover;
}

} // namespace talus::examples
