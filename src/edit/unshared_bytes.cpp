#include "edit/unshared_bytes.h"

#include "slices/packed_slice.h"

namespace talus {
namespace {

/// A tile seldom changes without a node of its tree.
constexpr std::size_t nodeBytes = 1024;

std::size_t bytesOf(TileRef tile, int level) {
    return level > 0 ? sizeof(HeightBranch) : tile.visitSamples([]<class Sample>(const Sample*) {
        return sizeof(HeightTile<Sample>);
    });
}

/// Leaves out the tiles that are in `counted` too.
std::size_t unshared(const HeightTree& tree, const HeightTree& other, const HeightTree* counted) {
    std::size_t bytes = 0;
    const auto count = [&](int level, IVec2 position) {
        const TileRef tile = tree.tile(level, position);
        if (tile && (counted == nullptr || counted->tile(level, position) != tile))
            bytes += bytesOf(tile, level);
    };
    if (tree.size() == other.size())
        tree.forEachDifference(other, count);
    else
        forEachIn({IVec2(0), tree.levels().tilesAt(0)},
                  [&](IVec2 position) { count(0, position); });
    return bytes;
}

template <class Tile>
std::size_t unshared(const TileTree<Tile>& tree, const TileTree<Tile>& other) {
    std::size_t bytes = 0;
    tree.forEachNotIn(other, [&](const Tile&) { bytes += sizeof(Tile) + nodeBytes; });
    return bytes;
}

std::size_t unshared(const Raster& raster, const Raster* other) {
    std::size_t bytes = 0;
    raster.forEachNotIn(other, [&](const RasterTile& tile) { bytes += nodeBytes + tile.bytes(); });
    return bytes;
}

std::size_t unshared(const Mask& mask, const Mask& other) {
    return mask.empty() || mask == other
               ? 0
               : unshared(*Internals::of(mask), Internals::of(other).get());
}

std::size_t unshared(const Image& image, const Image& other) {
    return image.empty() || image.pixels().data() == other.pixels().data() ? 0
                                                                           : image.pixels().size();
}

std::size_t unshared(const PackedSlice& slice, const PackedSlice& other) {
    return slice.empty() || slice == other ? 0 : Internals::of(slice)->heldBytes;
}

std::size_t unshared(const Material& material, const Material& other) {
    std::size_t bytes = 0;
    for (const auto map : {&Material::color, &Material::normal, &Material::roughness,
                           &Material::metallic, &Material::occlusion, &Material::height})
        bytes += unshared(material.*map, other.*map);
    for (const auto map :
         {&Material::packedColor, &Material::packedNormal, &Material::packedFinish})
        bytes += unshared(material.*map, other.*map);
    return bytes;
}

std::size_t unshared(const Layer& layer, const Layer& other) {
    return sizeof(Layer) + unshared(layer.weight, other.weight) + unshared(layer.mask, other.mask) +
           unshared(layer.material, other.material);
}

std::size_t unshared(const FoliageLayer& layer, const FoliageLayer& other) {
    std::size_t bytes = sizeof(FoliageLayer) + unshared(layer.densityMap, other.densityMap);
    for (const FoliageMesh& one : layer.meshes) {
        const auto twin = std::ranges::find(other.meshes, one.mesh, &FoliageMesh::mesh);
        const bool isShared = twin != other.meshes.end();
        bytes += isShared ? 0 : std::span(one.mesh.desc().faces).size_bytes();
        for (std::size_t slot = 0; slot < one.layers.size(); ++slot)
            bytes += sizeof(MeshLayer) +
                     unshared(one.layers[slot].material, isShared && slot < twin->layers.size()
                                                             ? twin->layers[slot].material
                                                             : Material());
    }
    return bytes;
}

std::size_t unshared(const Foliage& foliage, const Foliage& other) {
    if (&foliage == &other)
        return 0;
    const FoliageEntry plain{.layer = std::make_shared<FoliageLayer>()};
    std::size_t bytes = std::span(foliage.entries).size_bytes();
    for (const FoliageEntry& entry : foliage.entries) {
        const FoliageEntry* found = other.find(entry.id);
        const FoliageEntry& twin = found != nullptr ? *found : plain;
        bytes += entry.edits.placed().bytesNotIn(twin.edits.placed()) +
                 entry.edits.removed().bytesNotIn(twin.edits.removed()) +
                 (entry.layer != twin.layer ? unshared(*entry.layer, *twin.layer) : 0);
    }
    return bytes;
}

std::size_t unshared(const Surface& surface, const Surface& other) {
    if (&surface == &other)
        return 0;
    const Layer plain;
    std::size_t bytes = std::span(surface.layers).size_bytes() +
                        unshared(surface.controlMap.tree(), other.controlMap.tree());
    for (std::size_t index = 0; index < surface.spareChannels.size(); ++index)
        bytes += unshared(surface.spareChannels[index],
                          index < other.spareChannels.size() ? other.spareChannels[index] : Mask());
    for (std::size_t index = 0; index < surface.layers.size(); ++index) {
        const SurfaceLayer& entry = surface.layers[index];
        const SurfaceLayer* twin = index < other.layers.size() ? &other.layers[index] : nullptr;
        if (twin == nullptr || twin->id != entry.id) {
            const auto found = std::ranges::find(other.layers, entry.id, &SurfaceLayer::id);
            twin = found != other.layers.end() ? &*found : nullptr;
        }
        bytes += unshared(entry.paint, twin != nullptr ? twin->paint : Mask()) +
                 unshared(entry.brushed, twin != nullptr ? twin->brushed : Mask());
        if (twin == nullptr || twin->layer != entry.layer)
            bytes += unshared(*entry.layer, twin != nullptr ? *twin->layer : plain);
    }
    return bytes;
}

std::size_t unsharedColors(const ColorMap* colors, const ColorMap* other) {
    std::size_t bytes = 0;
    for (std::size_t i = 0; colors != nullptr && colors != other && i < colors->channels.size();
         ++i)
        bytes += unshared(colors->channels[i], other != nullptr ? &other->channels[i] : nullptr);
    return bytes;
}

std::size_t unsharedModifiers(const TerrainState& state, const TerrainState& other) {
    std::size_t bytes = unshared(state.modifierSums.tree(), other.modifierSums.tree());
    state.modifiers.forEachNotIn(other.modifiers, [&](const auto& entry) {
        const HeightModifier* twin = other.modifiers.find(entry.handle);
        bytes += nodeBytes + unshared(entry.value.image, twin != nullptr ? twin->image : Image());
    });
    return bytes;
}

} // namespace

std::size_t unsharedBytes(const TerrainState& state, const TerrainState& other) {
    const HeightTree& samples = state.base().heights;
    const bool composed = state.map().heights.root() != samples.root();
    return sizeof(TerrainState) + unshared(samples, other.base().heights, nullptr) +
           (composed ? unshared(state.map().heights, other.map().heights, &samples) : 0) +
           unsharedModifiers(state, other) + state.roads.bytesNotIn(other.roads) +
           unshared(*state.surface, *other.surface) + unshared(*state.foliage, *other.foliage) +
           unsharedColors(state.colorMap.get(), other.colorMap.get()) +
           unshared(state.cutHoles.tree(), other.cutHoles.tree()) +
           unshared(state.controlHoles.tree(), other.controlHoles.tree()) +
           unshared(state.holes.tree(), other.holes.tree());
}

} // namespace talus
