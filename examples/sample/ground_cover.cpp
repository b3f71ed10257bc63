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
    float cleft = 0; ///< Like `hollow`, but against the nearest samples.
    float scree = 0;
    float riverbed = 0;
    float lakeDepth = 0;
    float offshore = 0; ///< About the metres out from the lake's shore. Negative on land.
    float fromCave = 0; ///< Metres.
    bool onRoad = false;
    // Noise from about -1 to 1, so that no border follows a contour.
    float regions = 0; ///< Hundreds of metres across.
    float patches = 0; ///< Tens of metres.
    float tufts = 0;   ///< A few samples.
    float speckle = 0; ///< From sample to sample.

    /// The height that the climate is like. Ribs are milder than the gullies that avalanches sweep.
    float exposure() const { return height + 80 * regions + 45 * patches + 22 * hollow; }
};

float screeAt(const Spot& spot) {
    return ramp(0.1f, 0.7f, spot.scree + 0.15f * spot.speckle * spot.scree);
}

float grassAt(const Spot& spot) {
    const float cold = spot.height + 110 * spot.regions + 60 * spot.patches;
    const float hold = glm::mix(1.05f, 0.15f, ramp(350, 1300, cold)) - spot.steepness +
                       0.1f * spot.patches + 0.14f * spot.tufts + 0.09f * spot.speckle;
    return ramp(-0.08f, 0.08f, hold - 0.75f * spot.scree * ramp(0.25f, 0.5f, spot.steepness));
}

float gravelAt(const Spot& spot) {
    const float beach =
        ramp(-9, -3, spot.offshore + 7 * spot.patches + 2 * spot.tufts - 18 * spot.steepness);
    const float bank = ramp(0.3f, 0.45f, spot.riverbed * (1 + 0.5f * spot.patches));
    return std::max({beach, bank, ramp(13, 5, spot.fromCave + 3 * spot.tufts)});
}

/// Above 0 in the forest, which takes the slopes and leaves most of the valleys' floors to meadows.
float woodiness(const Spot& spot) {
    return 0.5f * spot.regions + 0.32f * spot.patches + 0.1f * spot.tufts - 0.24f +
           0.62f * ramp(0.08f, 0.4f, spot.steepness) + 0.2f * ramp(0.02f, 0.15f, spot.riverbed) -
           1.2f * ramp(treeLine - 220, treeLine + 160, spot.exposure()) -
           1.5f * ramp(34, 20, spot.fromCave) -
           1.5f * ramp(-20, 0, spot.offshore - 25 * spot.steepness) -
           2 * ramp(-5, 0, spot.offshore);
}

float waterAt(const Spot& spot) {
    return std::max(ramp(-4, 4, spot.offshore),
                    ramp(0.55f, 0.72f, spot.riverbed + 0.1f * spot.patches));
}

/// In beds along the lake's flatter shores.
float reedsAt(const Spot& spot) {
    return ramp(9, 3, std::abs(spot.offshore)) * ramp(0.5f, 0.2f, std::abs(spot.lakeDepth)) *
           ramp(0, 0.4f, spot.tufts - spot.patches - 5 * spot.riverbed);
}

/// Snow lasts longest in gullies and on the shaded side, and slides off the steepest faces.
float snowAt(const Spot& spot) {
    const float cold = spot.height + 90 * spot.regions + 40 * spot.patches - 70 * spot.sunniness +
                       26 * std::clamp(spot.hollow, -4.0f, 7.0f);
    const float steepestSnow = glm::mix(0.75f, 1.6f, ramp(900, 1500, cold));
    const float hold = steepestSnow - spot.steepness + 0.05f * spot.hollow + 0.08f * spot.cleft +
                       0.25f * spot.regions + 0.15f * spot.patches + 0.1f * spot.speckle;
    return ramp(950, 1020, cold) * ramp(-0.1f, 0.1f, hold);
}

// Colours are sRGB, and about 0.8 leaves a material as it is.

Vec3 grassColor(const Spot& spot) {
    constexpr Vec3 sedge{0.6f, 0.68f, 0.62f};
    constexpr Vec3 meadow{0.78f, 0.8f, 0.7f};
    constexpr Vec3 parched{0.95f, 0.82f, 0.8f};
    const float alpine = ramp(250, 550, spot.height);
    const float dryness = 0.1f + spot.height / 1200 + 0.2f * spot.regions + 0.4f * spot.patches +
                          0.22f * spot.tufts + 0.2f * spot.sunniness -
                          0.3f * std::clamp(spot.hollow, -1.0f, 1.0f) - spot.riverbed;
    return glm::mix(glm::mix(sedge, meadow, ramp(-0.4f, 0.3f, dryness)), parched,
                    ramp(0.2f, 1.1f, dryness)) *
           (1 + 0.045f * spot.speckle +
            alpine * (0.09f * spot.tufts + 0.05f * spot.speckle - 0.2f));
}

Vec3 rockColor(const Spot& spot) {
    constexpr Vec3 cool{0.6f, 0.63f, 0.68f};
    constexpr Vec3 warm{0.69f, 0.69f, 0.68f};
    const float shade = 1 + 0.1f * spot.patches + 0.06f * spot.tufts + 0.1f * spot.speckle -
                        0.045f * std::clamp(spot.cleft, -3.0f, 5.0f) -
                        0.24f * ramp(0.9f, 2.0f, spot.steepness);
    return glm::mix(cool, warm, ramp(-0.6f, 0.6f, spot.regions)) *
           glm::mix(shade, 1.0f, spot.scree);
}

/// The bottom shows in the shallows, and the deep has the green of a glacier's meltwater.
Vec3 waterColor(const Spot& spot) {
    constexpr Vec3 shallow{0.72f, 0.72f, 0.6f};
    constexpr Vec3 shelf{0.5f, 0.8f, 0.76f};
    constexpr Vec3 deep{0.2f, 0.56f, 0.66f};
    const float channel = 22 * (spot.riverbed - 0.55f) * ramp(2.5f, -1, spot.lakeDepth);
    const float depth = std::max(spot.lakeDepth, channel);
    return glm::mix(glm::mix(shallow, shelf, ramp(0, 1.2f, depth)), deep, ramp(1, 10, depth));
}

/// 1 at the corners of the cells that the road passes through.
Grid<std::uint8_t> markRoad(IVec2 samples, std::span<const RoadPoint> road) {
    constexpr int steps = 16;
    Grid<std::uint8_t> marks(samples);
    for (std::size_t index = 1; index < road.size(); ++index) {
        for (int step = 0; step < steps; ++step) {
            const Vec3 point = glm::mix(road[index - 1].position, road[index].position,
                                        static_cast<double>(step) / steps);
            const Vec2 place = Vec2(point.x, point.z) / sampleWidth + 0.5f;
            const IVec2 cell = glm::clamp(IVec2(place * Vec2(samples - 1)), IVec2(0), samples - 2);
            marks[cell] = marks[cell + IVec2(1, 0)] = marks[cell + IVec2(0, 1)] = marks[cell + 1] =
                1;
        }
    }
    return marks;
}

class Surveyor {
public:
    Surveyor(const Landscape& landscape, std::span<const RoadPoint> road, const Hooks& hooks)
        : land_(landscape),
          onRoad_(markRoad(landscape.heights.size(), road)),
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
        float around = 0;
        for (const IVec2 step : {IVec2(2, 0), IVec2(-2, 0), IVec2(0, 2), IVec2(0, -2)})
            around += land_.heights.clamped(at + step);
        return {.height = land_.heights[at],
                .steepness = glm::length(uphill),
                .sunniness = glm::dot(uphill, Vec2(0.7f)),
                .hollow = land_.hollow.sample(place),
                .cleft = around / 4 - land_.heights[at],
                .scree = land_.scree.sample(place),
                .riverbed = land_.riverbed.sample(place),
                .lakeDepth = land_.lakeDepth[at],
                .offshore =
                    land_.lakeDepth[at] / std::max(steepnessAt(land_.lakeDepth, at), 0.012f),
                .fromCave = glm::distance(inMeters(place), caveMouth),
                .onRoad = onRoad_[at] != 0,
                .regions = regions_.sample(place),
                .patches = patches_.sample(place),
                .tufts = tufts_.wrapped(at),
                .speckle = 2 * randomAt(at, 42).x - 1};
    }

private:
    const Landscape& land_;
    Grid<std::uint8_t> onRoad_;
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
    Grid<Pixel<4>> waters(size);
    Grid<Pixel<3>> colors(size);
    forEachPosition(size, hooks, [&](IVec2 at) {
        const Spot spot = survey(at);
        const float grass = grassAt(spot);
        const float forest = grass * ramp(-0.12f, 0.12f, woodiness(spot));
        const float gravel = gravelAt(spot);
        const float water = waterAt(spot);
        const float snow = snowAt(spot);
        soils[at] = toPixel(Vec3(screeAt(spot), grass, forest));
        waters[at] = toPixel(Vec4(gravel, water, snow, reedsAt(spot)));

        const float dampness = ramp(-8, 0, spot.offshore);
        Vec3 color = glm::mix(rockColor(spot), grassColor(spot), grass);
        color = glm::mix(color, Vec3(0.62f + 0.08f * spot.speckle + 0.06f * spot.tufts), forest);
        color = glm::mix(color, Vec3(0.64f, 0.67f, 0.68f) * (1 - 0.25f * dampness), gravel);
        color = glm::mix(color, waterColor(spot), water);
        colors[at] = toPixel(spot.onRoad ? Vec3(0.76f) : glm::mix(color, Vec3(0.8f), snow));
    });
    const Result<Image> image = toImage(colors, hooks);
    TALUS_TRY(image);
    cover.colors = *image;
    TALUS_TRY(split(soils, {&cover.scree, &cover.grass, &cover.forest}, hooks));
    return split(waters, {&cover.gravel, &cover.water, &cover.snow, &cover.reeds}, hooks);
}

/// Spruces, larches, maples and shrubs. Larches take over towards the tree line, and maples and
/// shrubs stand along the forest's edges and the rivers.
Vec4 woodyPlantsAt(const Spot& spot) {
    const float wood = woodiness(spot);
    const float high = ramp(treeLine - 300, treeLine, spot.exposure() + 120 * spot.patches);
    const float mild = ramp(330, 200, spot.exposure());
    const float edge = ramp(0.22f, 0, std::abs(wood + 0.05f));
    const float soil = grassAt(spot) * (1 - gravelAt(spot)) * ramp(22, 30, spot.fromCave) *
                       ramp(850, 650, spot.height);
    const float groves = ramp(0, 0.2f, wood) * ramp(0, 0.6f, spot.patches);
    const float maples = mild * (edge + 0.02f + 0.4f * groves);
    const float stragglers = ramp(-0.9f, 0.3f, wood + 0.3f * spot.tufts);
    const float thickets = (0.25f + high) * ramp(0.2f, 0.9f, spot.tufts);
    return {1 - 0.7f * high - 0.6f * maples,
            soil * stragglers * stragglers * (0.04f + 0.96f * high), soil * maples,
            soil * (0.6f * edge + 0.01f + thickets + 0.3f * mild * ramp(0, 0.2f, wood))};
}

/// Boulders, stones, buttercups and lupins. Boulders come to rest below scree, and on the shore.
Vec4 smallThingsAt(const Spot& spot, IVec2 at) {
    const float dry = ramp(8, 0, spot.offshore) * (1 - snowAt(spot));
    const float bare = std::max(gravelAt(spot), 1 - grassAt(spot));
    const float boulders = 0.02f + 0.25f * ramp(0.3f, 0.9f, spot.patches) + 0.6f * spot.scree +
                           gravelAt(spot) + 0.3f * ramp(350, 600, spot.height) +
                           ramp(50, 25, spot.fromCave);
    const Vec2 drifts = noiseVector(Vec2(at) * 0.23f, 43);
    return {dry * boulders * ramp(10, 18, spot.fromCave),
            dry * (0.05f + bare * ramp(-0.7f, 0.7f, spot.tufts)), ramp(-0.3f, 0.7f, drifts.x),
            ramp(0.3f, 0.8f, drifts.y)};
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

Result<GroundCover> coverGround(const Landscape& landscape, std::span<const RoadPoint> road,
                                const Hooks& hooks) {
    const Surveyor survey(landscape, road, hooks);
    GroundCover cover;
    TALUS_TRY(paintLayers(cover, survey, landscape.heights.size(), hooks));
    TALUS_TRY(paintFoliage(cover, survey, landscape.heights.size(), hooks));
    return cover;
}

} // namespace talus::examples
