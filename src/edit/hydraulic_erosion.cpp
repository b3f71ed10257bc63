// Erosion by drops of water that run downhill, taking up soil where it is steep and leaving it
// where it is not (Beyer, "Implementation of a Method for Hydraulic Erosion", 2015).

#include "base/scramble.h"
#include "edit/coarse_plot.h"
#include "edit/sculpting.h"

#include <bit>

namespace talus {
namespace {

constexpr int lifetime = 30;    // In steps, of at most one sample.
constexpr float inertia = 0.2f; // How much of its direction a drop keeps at each step.
constexpr float capacity = 4;   // What a new drop can carry, for each metre that a step falls.
constexpr float erosionRate = 0.3f;
constexpr float depositRate = 0.3f;
constexpr float dropsOfPlainRain = 0.25f; // For each sample.
constexpr double samplesPerGully = 4;

/// Rain falls block by block. Drops from two blocks with one between them never meet, so those
/// blocks can be jobs.
constexpr int blockSide = 2 * (lifetime + 2);

/// Works in columns and rows from the plot's corner.
class Rainfall {
public:
    /// `step` is the metres between the plot's columns and between its rows.
    Rainfall(const ErosionPlot& plot, const DVec2& step, const HeightAxis& axis)
        : heights_(plot.heights.at(plot.rect.corner)),
          weights_(plot.weights.at(plot.rect.corner)),
          width_(plot.heights.rect.size.x),
          up_(axis.step < 0 ? -1.0f : 1.0f),
          stride_(std::min(step.x, step.y) / step) {}

    void fallOn(const Rect& block, float dropsPerSample, std::uint32_t seed) const {
        // With the ground in the seed, another dab in the same place has other drops.
        const IVec2 middle = block.corner + block.size / 2;
        seed = scramble(seed, std::bit_cast<std::uint32_t>(heights_[indexOf(middle)]));
        const float chance = static_cast<float>(seed >> 8U) * 0x1p-24f;
        const auto drops = static_cast<std::uint32_t>(
            dropsPerSample * static_cast<float>(area(block.size)) + chance);
        for (std::uint32_t drop = 1; drop <= drops; ++drop) {
            const std::uint32_t bits = scramble(seed, drop);
            const Vec2 within = Vec2(bits & 0xFFFFU, bits >> 16U) * 0x1p-16f;
            run(Vec2(block.corner) + within * Vec2(block.size));
        }
    }

private:
    /// The ground at a place. Its height grows upwards in the world.
    struct Spot {
        Vec2 place;
        float height;
        Vec2 rise; ///< For each column and each row.
        float weight;
    };

    std::ptrdiff_t indexOf(IVec2 sample) const { return sample.y * width_ + sample.x; }

    /// Nothing unless all four samples around it take part.
    std::optional<Spot> spotAt(Vec2 place) const {
        if (!(place.x >= 0 && place.y >= 0))
            return std::nullopt;
        const IVec2 cell(place);
        const float* w = weights_ + indexOf(cell);
        // In this order, because nothing lies beyond a sample of the margin.
        if (!(w[0] > 0 && w[1] > 0 && w[width_] > 0 && w[width_ + 1] > 0))
            return std::nullopt;
        const float* h = heights_ + indexOf(cell);
        const Vec2 within = place - Vec2(cell);
        const float top = h[1] - h[0];
        const float twist = h[width_ + 1] - h[width_] - top;
        const Vec2 rise(top + twist * within.y, h[width_] - h[0] + twist * within.x);
        return Spot{place, (h[0] + top * within.x + rise.y * within.y) * up_, rise * up_,
                    ((w[0] + w[1]) + (w[width_] + w[width_ + 1])) / 4};
    }

    /// Adds exactly `soil` to the nine samples around a spot, by a quadratic B-spline and by their
    /// weights.
    void spread(const Spot& spot, float soil) const {
        const IVec2 nearest(spot.place + 0.5f);
        const Vec2 t = spot.place + 0.5f - Vec2(nearest);
        const std::array<Vec2, 3> spline{(1.0f - t) * (1.0f - t), 1.0f + 2.0f * t * (1.0f - t),
                                         t * t};
        const std::ptrdiff_t first = indexOf(nearest - 1);
        std::array<std::array<float, 3>, 3> shares{};
        float total = 0;
        for (int y = 0; y < 3; ++y) {
            for (int x = 0; x < 3; ++x)
                shares[y][x] = spline[x].x * spline[y].y * weights_[first + indexOf({x, y})];
            total += shares[y][0] + shares[y][1] + shares[y][2];
        }
        const float scale = soil * up_ / std::max(total, 1e-20f);
        for (int y = 0; y < 3; ++y)
            for (int x = 0; x < 3; ++x)
                heights_[first + indexOf({x, y})] += shares[y][x] * scale;
    }

    void run(Vec2 start) const {
        std::optional<Spot> here = spotAt(start);
        if (!here)
            return;
        Vec2 direction(0); // In metres, so that it runs down the world's slope.
        float load = 0;
        for (int step = 0; step < lifetime; ++step) {
            const Vec2 slope = here->rise * stride_;
            const float steepness = glm::length(slope);
            direction = direction * (inertia * steepness) - slope * (1 - inertia);
            const float length = glm::length(direction);
            if (!(length > 1e-15f))
                break;
            direction /= length;
            const std::optional<Spot> next = spotAt(here->place + direction * stride_);
            if (!next)
                break;

            const float fall = here->height - next->height;
            const float water = 1 - static_cast<float>(step + 1) / lifetime;
            const float room = capacity * fall * water * next->weight - load;
            // Faster towards the brush's rim, or the last of the load would make a wall there.
            const float settling = 1 - (1 - depositRate) * next->weight;
            // It digs no deeper than where it goes, and fills the hollow that it climbs out of.
            const float taken = fall < 0   ? std::max(fall, -load)
                                : room < 0 ? room * settling
                                           : std::min(room * erosionRate, fall);
            spread(*here, -taken);
            load += taken;
            here = spotAt(next->place);
        }
        spread(*here, load);
    }

    float* heights_;
    const float* weights_;
    std::ptrdiff_t width_;
    float up_;
    Vec2 stride_; ///< Columns and rows in a step.
};

void rainOn(const Rainfall& rainfall, IVec2 size, float rain, const Hooks& hooks) {
    const IVec2 blocks = (size + blockSide - 1) / blockSide;
    // In light showers, so that no block is far ahead of its neighbours.
    const int showers = static_cast<int>(std::ceil(rain * 4));
    for (int turn = 0; turn < 4 * showers; ++turn) {
        const IVec2 first(turn & 1, turn >> 1 & 1);
        const IVec2 count = (blocks - first + 1) / 2;
        parallelFor(hooks, count.x * count.y, [&](int job) {
            const IVec2 corner = (first + 2 * IVec2(job % count.x, job / count.x)) * blockSide;
            rainfall.fallOn(
                {corner, glm::min(size - corner, blockSide)},
                dropsOfPlainRain * rain / static_cast<float>(showers),
                scramble(static_cast<std::uint32_t>(turn), static_cast<std::uint32_t>(job)));
        });
    }
}

} // namespace

Result<> apply(const tool::ErodeHydraulic& tool, const Footprint& footprint,
               TerrainState& terrain) {
    const double width = tool.width.value_or(footprint.radius() / 10);
    TALUS_TRY(checkWithin(tool.rain, 0, 16, "the rain"));
    TALUS_TRY(checkWithin(width, 0, longestLength, "the width of gullies"));
    const Hooks& hooks = *terrain.hooks;
    const DVec2 step(terrain.grid.step.x, terrain.grid.step.z);

    return erode(footprint, terrain, [&](const ErosionPlot& plot) {
        // Drops cut gullies of a few samples, so wider ones come from a coarser plot.
        const DVec2 coarsest = glm::max(plot.rect.size / 16, 1);
        const IVec2 stride(glm::clamp(width / samplesPerGully / step + 0.5, DVec2(1), coarsest));
        erodeCoarsely(plot, stride, hooks, [&](const ErosionPlot& coarse) {
            const Rainfall rainfall(coarse, step * DVec2(stride), HeightAxis(terrain.grid));
            rainOn(rainfall, coarse.rect.size, tool.rain, hooks);
        });
    });
}

} // namespace talus
