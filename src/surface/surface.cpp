#include "surface/surface.h"

#include "base/errors.h"
#include "slices/packed_slice.h"
#include "surface/brushed_paint.h"
#include "surface/rules.h"

namespace talus {
namespace {

Result<> checkPacked(const Material& material, SliceKind kind) {
    const auto [name, packed, images] = membersOf(kind);
    const PackedSlice& slice = material.*packed;
    if (slice.empty())
        return {};
    if (slice.desc().kind != kind)
        return invalid("a ", membersOf(slice.desc().kind).name, " slice was given as the packed ",
                       name, " slice");
    for (const auto image : images)
        if (image != nullptr && !(material.*image).empty())
            return invalid("the material has both a packed ", name,
                           " slice and an image that it stands in for");
    return {};
}

Result<> checkMaterial(const Material& material) {
    for (const SliceKind kind : sliceKinds)
        TALUS_TRY(checkPacked(material, kind));
    const std::pair<std::string_view, float> amounts[] = {
        {"tint", material.tint.r},
        {"tint", material.tint.g},
        {"tint", material.tint.b},
        {"normal strength", material.normalStrength},
        {"roughness factor", material.roughnessFactor},
        {"metallic factor", material.metallicFactor},
        {"occlusion strength", material.occlusionStrength},
        {"height strength", material.heightStrength},
    };
    for (const auto& [name, amount] : amounts)
        if (!(amount >= 0) || std::isinf(amount))
            return invalid("the ", name, " must be finite and not negative, but it is ", amount);
    if (!std::isfinite(material.displacement))
        return invalid("the displacement must be finite, but it is ", material.displacement);
    return {};
}

Result<> checkTiling(const Tiling& tiling) {
    const DVec2 scale = tiling.repeats.value_or(tiling.scale);
    if (!isFinite(scale) || scale.x == 0 || scale.y == 0)
        return invalid("the uv ", tiling.repeats ? "repeats" : "scale",
                       " must be finite and not zero, but it is ", scale.x, ", ", scale.y);
    if (!isFinite(DVec3(tiling.offset, tiling.rotation)))
        return invalid("the uv offset and rotation must be finite");
    return {};
}

} // namespace

Result<> checkLayer(const Layer& layer) {
    TALUS_TRY(checkMaterial(layer.material));
    TALUS_TRY(checkTiling(layer.tiling));
    TALUS_TRY(checkRule(layer.slope, "slope"));
    return checkRule(layer.altitude, "altitude");
}

std::size_t Surface::baseIndex() const {
    const auto found = std::ranges::find(layers, base, &SurfaceLayer::id);
    return found != layers.end() ? static_cast<std::size_t>(found - layers.begin()) : 0;
}

Result<std::size_t> Surface::indexOf(LayerId id) const {
    const auto found = std::ranges::find(layers, id, &SurfaceLayer::id);
    if (found == layers.end())
        return invalid("the terrain has no layer with the id ", static_cast<std::uint32_t>(id));
    return static_cast<std::size_t>(found - layers.begin());
}

bool Surface::hasBrushedPaint() const {
    return std::ranges::any_of(layers, [](auto& entry) { return !entry.brushed.empty(); });
}

Result<> Surface::checkOneStart(std::optional<PaintStart> added) const {
    std::vector<std::string_view> starts;
    if (std::ranges::any_of(layers, [](auto& it) { return !it.layer->weight.empty(); }))
        starts.emplace_back("weight maps");
    if (hasBlendMaps() || added == PaintStart::BlendMaps)
        starts.emplace_back("blend maps");
    if (!controlMap.empty() || added == PaintStart::ControlMap)
        starts.emplace_back("a control map");
    if (starts.size() > 1)
        return invalid("a terrain's weights start from one source, but it would have both ",
                       starts[0], " and ", starts[1]);
    return {};
}

bool Surface::keepsControlOrder() const {
    return layers.size() >= controlIds.size() &&
           std::ranges::equal(controlIds, std::span(layers).first(controlIds.size()), {}, {},
                              &SurfaceLayer::id);
}

void Surface::recordControlOrder() {
    controlIds.resize(layers.size());
    std::ranges::transform(layers, controlIds.begin(), &SurfaceLayer::id);
}

bool Surface::isPaintedByControlMapAlone() const {
    const auto covers = [](const SurfaceLayer& entry) {
        return entry.hasRules() || !entry.layer->mask.empty();
    };
    return controlMap.size() == paintGrid.size() && !controlIsMixed && keepsControlOrder() &&
           !hasBrushedPaint() && std::ranges::none_of(layers, covers);
}

double Surface::displacement() const {
    float largest = 0;
    for (const SurfaceLayer& entry : layers)
        largest = std::max(largest, std::abs(entry.layer->material.displacement));
    return largest;
}

Result<> Surface::finish(IVec2 samples, const DVec2& extent, const Hooks& hooks) {
    TALUS_TRY(checkOneStart());
    if (!layers.empty())
        base = layers[baseIndex()].id;
    IVec2 size(0);
    if (paintDensity > 0) {
        const DVec2 texels = glm::max(glm::round(extent * paintDensity), 1.0);
        if (std::max(texels.x, texels.y) > maxSide)
            return overLimit("a paint density of ", paintDensity, " makes ",
                             std::max(texels.x, texels.y), " texels a side, past the limit of ",
                             maxSide);
        size = texels;
    } else {
        for (const SurfaceLayer& entry : layers) {
            size =
                glm::max(size, glm::max(entry.startingWeight().size(), entry.layer->mask.size()));
            size = glm::max(size, entry.hasRules() ? samples : IVec2(0));
        }
        size = size.x > 0 ? size : samples;
        // A coarse source must not blur what was brushed before it came.
        if (hasBrushedPaint())
            size = glm::max(size, paintGrid.onSamples ? samples : paintGrid.size());
    }
    if (const MapGrid grid(size, samples); grid != paintGrid) {
        TALUS_TRY(regridPaint(*this, grid, hooks));
        paintGrid = grid;
    }
    return {};
}

bool Surface::isArrangedLike(const Surface& other) const {
    const auto same = [](const SurfaceLayer& a, const SurfaceLayer& b) {
        return a.id == b.id && a.layer->slope == b.layer->slope &&
               a.layer->altitude == b.layer->altitude;
    };
    return paintGrid == other.paintGrid && base == other.base &&
           std::ranges::equal(layers, other.layers, same);
}

} // namespace talus
