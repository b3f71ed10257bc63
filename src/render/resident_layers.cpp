#include "render/resident_layers.h"

#include <numbers>

namespace talus {
namespace {

using namespace gpu;

constexpr std::array<uint, sliceKindCount> mapFeatures{talusColorMaps, talusNormalMaps,
                                                       talusFinishMaps};

uint featuresAllowedBy(Quality quality) {
    constexpr uint low =
        talusColorMaps | talusTriplanar | talusNearest | talusMirrored | talusClamped;
    switch (quality) {
    case Quality::Lowest: return 0;
    case Quality::Low: return low;
    case Quality::Medium: return low | talusNormalMaps | talusDistanceTiling;
    case Quality::High: break;
    }
    return talusAllFeatures;
}

uint featuresOf(const Tiling& tiling) {
    const bool repeats = tiling.wrap == Wrap::Repeat;
    return (tiling.triplanar ? talusTriplanar : 0) |
           (tiling.distanceTiling && repeats ? talusDistanceTiling : 0) |
           (tiling.noTile && repeats ? talusNoTile : 0) |
           (tiling.filter == Filter::Nearest ? talusNearest : 0) |
           (tiling.wrap == Wrap::Mirror ? talusMirrored : 0) |
           (tiling.wrap == Wrap::Clamp ? talusClamped : 0);
}

/// From a projection's (u, v) in metres to texture coordinates.
struct UvTransform {
    DVec2 scale;
    DVec2 offset;
    DVec2 turn; ///< The rotation's cosine and sine.

    UvTransform(const Tiling& tiling, const DVec2& extent)
        : scale(tiling.repeats ? *tiling.repeats / extent : tiling.scale),
          offset(tiling.offset + tiling.repeats.value_or(DVec2(0)) / 2.0),
          turn(std::cos(tiling.rotation * std::numbers::pi / 180),
               std::sin(tiling.rotation * std::numbers::pi / 180)) {}

    DVec2 operator()(const DVec2& projected) const {
        const DVec2 uv = scale * projected + offset;
        return {uv.x * turn.x - uv.y * turn.y, uv.x * turn.y + uv.y * turn.x};
    }

    vec4 rows() const { return DVec4(turn.x, -turn.y, turn.y, turn.x) * DVec4(scale, scale); }
};

/// Reduced in doubles, so that what a shader adds to it is as precise anywhere on the terrain.
vec4 phasesAt(const DVec3& anchor, int axis, const UvTransform& transform, Wrap wrap) {
    const DVec2 uv = transform(
        {glm::dot(anchor, DVec3(talusAxisU(axis))), glm::dot(anchor, DVec3(talusAxisV(axis)))});
    const DVec4 both(uv, uv * double{talusDistantScale});
    constexpr double period = talusTilingPeriod;
    return wrap == Wrap::Clamp ? both : both - glm::round(both / period) * period;
}

LayerLook lookOf(const MeshLayer& source) {
    auto layer =
        std::make_shared<Layer>(Layer{.material = source.material, .tiling = source.tiling});
    layer->material.displacement = 0;
    if (source.alphaCutoff > 0)
        layer->material.height = {}; // It would take the place of alpha.
    layer->tiling.repeats.reset();
    layer->tiling.triplanar = source.tiling.triplanar && source.projection == Projection::Planar;
    if (source.projection == Projection::Uv)
        layer->tiling.axis = Axis::NegativeY; // The shader lays the UVs out as level ground.
    return {layer,
            (source.projection == Projection::Cube ? talusCube : 0) |
                (source.projection == Projection::Uv ? talusUv : 0) |
                (source.twoSided ? talusTwoSided : 0),
            source.alphaCutoff};
}

float cutoffInUse(const Slice& color, float cutoff) {
    constexpr float aboveAnyAlpha = 2;
    switch (color.state) {
    case Slice::State::Pending: return aboveAnyAlpha; // Better nothing than a solid card.
    case Slice::State::Unreadable: return 0;
    case Slice::State::Ready: break;
    }
    return cutoff;
}

} // namespace

std::vector<LayerLook> looksOf(std::span<const MeshLayer> layers) {
    std::vector<LayerLook> looks(layers.size());
    std::ranges::transform(layers, looks.begin(), lookOf);
    return looks;
}

ResidentLayers::ResidentLayers(GpuStore& store)
    : store_(store),
      entries_{{{std::make_shared<Layer>()}}},
      records_(store.tables.allocate(talusLayerStride)) {}

void ResidentLayers::addUsers(std::span<const Entry> entries, int change) {
    for (const Entry& entry : entries)
        for (Slice* slice : entry.slices)
            if (slice != nullptr)
                slice->users += change;
}

Result<> ResidentLayers::set(std::span<const LayerLook> layers) {
    std::vector<Entry> entries(std::max<std::size_t>(layers.size(), 1));
    for (std::size_t index = 0; index < entries.size(); ++index) {
        Entry& entry = entries[index];
        if (index < std::min(layers.size(), entries_.size()) &&
            entries_[index].look.layer == layers[index].layer) {
            entry = entries_[index]; // Saves comparing its images with all the others.
            addUsers({&entry, 1}, 1);
            continue;
        }
        entry.look = layers.empty() ? LayerLook{std::make_shared<Layer>()} : layers[index];
        for (std::size_t kind = 0; kind < sliceKindCount; ++kind)
            entry.slices[kind] = store_.slices[kind].acquire(
                {static_cast<SliceKind>(kind), *entry.look.layer, entry.look.alphaCutoff});
    }

    addUsers(entries_, -1);
    for (const SliceArray& slices : store_.slices) {
        if (Result<> fits = slices.checkCount(); !fits) {
            addUsers(entries_, 1);
            addUsers(entries, -1);
            return fits;
        }
    }
    entries_ = std::move(entries);
    if (const int texels = static_cast<int>(entries_.size()) * talusLayerStride;
        texels != records_.count())
        records_ = store_.tables.allocate(texels);
    written_.reset();
    return {};
}

void ResidentLayers::write(const LayerContext& context) {
    std::pair now(context, std::uint64_t{0});
    for (const SliceArray& slices : store_.slices)
        now.second += slices.revision();
    if (std::exchange(written_, now) == now)
        return;
    features_ = 0;
    int address = records_.first();
    for (const Entry& entry : entries_) {
        writeLayer(address, entry, context);
        address += talusLayerStride;
    }
}

void ResidentLayers::writeLayer(int address, const Entry& entry, const LayerContext& context) {
    const Material& material = entry.look.layer->material;
    const Tiling& tiling = entry.look.layer->tiling;

    uvec4 maps(0);
    uint features = 0;
    uint waiting = 0;
    IVec2 largest(1);
    std::array<SliceSummary, sliceKindCount> summaries;
    for (std::size_t kind = 0; kind < sliceKindCount; ++kind) {
        if (const Slice* slice = entry.slices[kind]) {
            maps[static_cast<int>(kind)] = static_cast<uint>(slice->place.first());
            summaries[kind] = slice->summary.value_or(SliceSummary{});
            features |= mapFeatures[kind] | featuresOf(tiling);
            largest = glm::max(largest, slice->recipe.size());
            waiting |= slice->state == Slice::State::Ready ? 0 : mapFeatures[kind];
        }
    }
    const auto& [color, normal, finish] = summaries;
    features |= color.hasAlpha && material.displacement != 0 ? talusDisplaced : 0;
    const bool cutsOut = color.hasAlpha && entry.look.alphaCutoff > 0;
    features &=
        featuresAllowedBy(std::max(context.quality, cutsOut ? Quality::Low : Quality::Lowest));
    features |= entry.look.features | (cutsOut ? talusCutout : 0);
    features_ |= features;

    // A clamped image does not average out in the distance.
    maps.w = (features & ~waiting) |
             (context.farColor && tiling.wrap != Wrap::Clamp ? talusFarColor : 0) |
             (material.normalConvention == NormalConvention::OpenGL ? talusGreenUp : 0) |
             (color.hasAlpha ? talusHeightsInAlpha : 0) |
             (normal.hasAlpha ? talusSpreadInAlpha : 0) |
             static_cast<uint>(tiling.axis) << talusChoiceShift;
    const UvTransform transform(tiling, context.extent);
    const TalusLayer record{
        .meanColor = color.mean,
        .meanFinish = {Vec3(finish.mean), normal.hasAlpha ? normal.mean.a : 0},
        .tint = {material.tint, color.hasAlpha ? material.heightStrength : 0},
        .factors = {material.occlusionStrength, material.roughnessFactor, material.metallicFactor,
                    material.normalStrength},
        .uvMatrix = transform.rows(),
        .maps = maps,
        .scales = {(features & talusDisplaced) != 0 ? material.displacement : 0,
                   std::min(std::abs(transform.scale.x), std::abs(transform.scale.y)), largest},
        .cutout = {cutsOut ? cutoffInUse(*entry.slices[0], entry.look.alphaCutoff) : 0, 0, 0, 0},
    };
    store_.tables.write(address, record);
    for (int axis = 0; axis < talusLayerStride - talusLayerTexels; ++axis)
        store_.tables.write(address + talusLayerTexels + axis,
                            phasesAt(context.anchor, axis, transform, tiling.wrap));
}

} // namespace talus
