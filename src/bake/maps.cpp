// Bakes images of a terrain from above, a tile at a time.

#include <talus/bake.h>

#include "base/new_image.h"
#include "base/srgb.h"
#include "heights/gradients.h"
#include "slices/slice_recipe.h"
#include "surface/weight_pyramid.h"
#include "terrain/terrain_state.h"

#include <glm/trigonometric.hpp>

namespace talus {
namespace {

constexpr std::string_view mapTask = "Baking a map";

/// Calls bakeTile(texels, scratch) within jobs. It gives a function from the index of one of those
/// texels, and its position, to its channels.
template <class Sample, int Channels, class BakeTile>
Result<Image> bakeTiles(IVec2 size, const Hooks& hooks, const BakeTile& bakeTile) {
    const NewImage<Sample> result(size, Channels, hooks);
    const IVec2 tiles = shiftUp(size, tileShift);
    for (int row = 0; row < tiles.y; ++row) {
        TALUS_TRY(
            reportProgress(hooks, mapTask, static_cast<float>(row) / static_cast<float>(tiles.y)));
        parallelFor(hooks, tiles.x, [&](int column) {
            const Rect texels =
                intersection({IVec2(column, row) * tileCells, IVec2(tileCells)}, {IVec2(0), size});
            Scratch scratch;
            const auto channelsAt = bakeTile(texels, scratch);
            forEachIn(texels, [&](IVec2 texel) {
                const std::array<Sample, Channels> channels =
                    channelsAt(offsetOf(texel - texels.corner, texels.size.x), texel);
                std::ranges::copy(channels, result[texel]);
            });
        });
    }
    TALUS_TRY(reportProgress(hooks, mapTask, 1));
    return result.image();
}

/// An image of encode(normal), for the shading normals of the scaled ground.
template <int Channels, class Encode>
Result<Image> bakeNormals(const TerrainState& state, const MapGrid& grid, const Encode& encode) {
    const MapGrid samples(state.map().samples(), state.map().samples());
    const Vec2 stretch = state.placement.stretch();
    const auto bakeTile = [&](const Rect& texels, Scratch& scratch) {
        const Resampler resampler(samples, grid, 0, texels);
        const auto [x, z] =
            readGradients(state.map(), resampler.level(), resampler.rect(), scratch);
        const std::span<float> y = scratch.take<float>(x.size());
        for (std::size_t i = 0; i < x.size(); ++i) {
            const Vec3 normal = glm::normalize(DVec3(-x[i] * stretch.x, 1, -z[i] * stretch.y));
            x[i] = normal.x;
            y[i] = normal.y;
            z[i] = normal.z;
        }
        const std::array parts{resampler.apply(x, scratch), resampler.apply(y, scratch),
                               resampler.apply(z, scratch)};
        return [parts, &encode](std::size_t i, IVec2 /*texel*/) {
            return encode(glm::normalize(Vec3(parts[0][i], parts[1][i], parts[2][i])));
        };
    };
    return bakeTiles<std::uint16_t, Channels>(grid.size(), *state.hooks, bakeTile);
}

/// By layer: its tinted mean colour, and what height blending multiplies its weight by, as
/// talusAddLayer has them far away. A terrain with no layers has one white one.
std::vector<Vec4> farColorsOf(const Surface& surface, const Hooks& hooks) {
    std::vector<Vec4> colors;
    for (const SurfaceLayer& entry : surface.layers) {
        const Material& material = entry.layer->material;
        const Vec4 mean = summarize({SliceKind::Color, *entry.layer}, hooks).mean;
        const float lift = 16 * surface.heightBlend * material.heightStrength * (mean.a - 0.5f);
        colors.emplace_back(Vec3(mean) * material.tint, std::exp2(std::clamp(lift, -60.0f, 60.0f)));
    }
    return colors.empty() ? std::vector{Vec4(1)} : colors;
}

class ColorBaker {
public:
    ColorBaker(const TerrainState& state, const MapGrid& grid)
        : state_(state),
          grid_(grid),
          weights_(state.painted()),
          farColors_(farColorsOf(*state.surface, *state.hooks)) {}

    Result<Image> bake() {
        TALUS_TRY(filterWeights());
        const auto bakeTile = [this](const Rect& texels, Scratch& scratch) {
            const std::span<Vec4> colors = blend(texels, scratch);
            if (state_.colorMap)
                multiplyByColorMap(colors, texels, scratch);
            return [this, colors](std::size_t i, IVec2 texel) {
                const Vec3 color = Vec3(colors[i]) / colors[i].a;
                return std::array{linearToSrgb(color.r), linearToSrgb(color.g),
                                  linearToSrgb(color.b), opacityAt(texel)};
            };
        };
        return bakeTiles<std::uint8_t, 4>(grid_.size(), *state_.hooks, bakeTile);
    }

private:
    Resampler fromPaint(const Rect& texels) const {
        return {state_.surface->paintGrid, grid_, 0, texels};
    }

    /// Only a map that is much coarser than the paint needs this.
    Result<> filterWeights() {
        constexpr std::size_t texelsPerStep = std::size_t{1} << 20U;
        const auto stale = static_cast<float>(weights_.staleTiles());
        while (weights_.staleTiles() > 0 &&
               fromPaint({IVec2(0), IVec2(1)}).level() >= weights_.firstEstimatedLevel()) {
            TALUS_TRY(reportProgress(*state_.hooks, "Filtering weights",
                                     1 - static_cast<float>(weights_.staleTiles()) / stale));
            weights_.filter(state_.painted(), texelsPerStep, *state_.hooks);
        }
        return {};
    }

    /// The sums of the weighted colours, with that of the weights as alpha.
    std::span<Vec4> blend(const Rect& texels, Scratch& scratch) const {
        const std::span<Vec4> sums = scratch.take<Vec4>(area(texels.size));
        std::ranges::fill(sums, Vec4(0));
        const Resampler resampler = fromPaint(texels);
        for (const LayerWeights& layer :
             weights_.read(state_.painted(), resampler.level(), resampler.rect(), scratch)) {
            const Vec4 color = farColors_[layer.layer];
            const std::span<const float> weights = resampler.apply(layer.values, scratch);
            for (std::size_t i = 0; i < sums.size(); ++i)
                sums[i] += Vec4(Vec3(color), 1) * (color.a * weights[i]);
        }
        return sums;
    }

    void multiplyByColorMap(std::span<Vec4> colors, const Rect& texels, Scratch& scratch) const {
        for (int channel = 0; channel < 3; ++channel) {
            const Raster& raster = state_.colorMap->channels[static_cast<std::size_t>(channel)];
            const Resampler resampler({raster.size(), state_.map().samples()}, grid_, 0, texels);
            const std::span<float> stored = scratch.take<float>(area(resampler.rect().size));
            raster.gather(resampler.level(), resampler.rect(), stored.data(), [](auto sample) {
                return srgbToLinear(quantize<std::uint8_t>(valueOf(sample)));
            });
            const std::span<const float> factors = resampler.apply(stored, scratch);
            for (std::size_t i = 0; i < colors.size(); ++i)
                colors[i][channel] *= factors[i];
        }
    }

    std::uint8_t opacityAt(IVec2 texel) const {
        const IVec2 cells = state_.map().cells();
        const IVec2 cell = grid_.onSamples ? texel : IVec2(grid_.toUv(texel) * DVec2(cells));
        return state_.holes[glm::min(cell, cells - 1)] ? 0 : 255;
    }

    const TerrainState& state_;
    MapGrid grid_;
    WeightPyramid weights_;
    std::vector<Vec4> farColors_;
};

Result<Image> bakeMapOf(const TerrainState& state, const BakeMapDesc& desc) {
    const MapGrid grid(desc.size.value_or(state.map().samples()), state.map().samples());
    TALUS_TRY(checkImageDesc({grid.size()}));
    if (desc.map == BakedMap::Color)
        return ColorBaker(state, grid).bake();

    if (desc.map == BakedMap::Slope)
        return bakeNormals<1>(state, grid, [](const Vec3& normal) {
            const float radians = std::atan2(std::hypot(normal.x, normal.z), normal.y);
            return std::array{quantize<std::uint16_t>(glm::degrees(radians) / 90)};
        });

    const float green = desc.normalConvention == NormalConvention::OpenGL ? -1.0f : 1.0f;
    return bakeNormals<3>(state, grid, [green](const Vec3& normal) {
        const Vec3 color = Vec3(normal.x, green * normal.z, normal.y) * 0.5f + 0.5f;
        const auto store = quantize<std::uint16_t>;
        return std::array{store(color.r), store(color.g), store(color.b)};
    });
}

} // namespace

Result<Image> bakeMap(const Terrain& terrain, const BakeMapDesc& desc) {
    const TerrainState& state = *Internals::of(terrain);
    const LoadWatch watch;
    return watch.checked(state, bakeMapOf(state, desc));
}

} // namespace talus
