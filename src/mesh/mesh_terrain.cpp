#include "base/errors.h"
#include "mesh/mesh_terrain_state.h"
#include "surface/surface.h"

namespace talus {

Result<> checkSlot(const TriangleMesh& mesh, std::size_t slot, const MeshLayer& layer) {
    const std::vector<std::string>& names = mesh.desc().slotNames;
    if (slot >= names.size())
        return invalid("there is no slot ", slot, ": the mesh has ", names.size(),
                       ", counted from 0");
    if (layer.projection == Projection::Uv && !dataOf(mesh).slotHasUvs[slot])
        return invalid("UV projection needs UVs, but the mesh has none for slot ", slot, " (\"",
                       names[slot], "\"); use planar or cube projection");
    TALUS_TRY(checkWithin(layer.alphaCutoff, 0, 1, "the alpha cutoff"));
    return checkLayer({.material = layer.material, .tiling = layer.tiling});
}

Result<MeshTerrain> MeshTerrain::create(const TriangleMesh& mesh, const MeshTerrainDesc& desc) {
    for (std::size_t slot = 0; slot < desc.layers.size(); ++slot)
        TALUS_TRY(checkSlot(mesh, slot, desc.layers[slot]));
    auto layers = std::make_shared<std::vector<MeshLayer>>(desc.layers);
    layers->resize(mesh.desc().slotNames.size());
    auto terrain = Internals::wrap<MeshTerrain>(
        std::make_shared<MeshTerrainState>(MeshTerrainState{.mesh = mesh,
                                                            .hierarchy = &dataOf(mesh).hierarchy(),
                                                            .space = desc.space,
                                                            .layers = std::move(layers)}));
    TALUS_TRY(terrain.setTransform(desc.transform));
    return terrain;
}

const TriangleMesh& MeshTerrain::mesh() const {
    return data_->mesh;
}

Space MeshTerrain::space() const {
    return data_->space;
}

const Transform& MeshTerrain::transform() const {
    return data_->transform;
}

Result<> MeshTerrain::setTransform(const Transform& transform) {
    const Result<Placement> placement = Placement::create(transform, space());
    TALUS_TRY(placement);
    auto state = std::make_shared<MeshTerrainState>(*data_);
    state->transform = transform;
    state->placement = *placement;
    state->placement.position = placement->toWorld(mesh().desc().origin);
    data_ = std::move(state);
    return {};
}

Box MeshTerrain::bounds() const {
    return data_->placement.toWorld(Box{dataOf(mesh()).low, dataOf(mesh()).high});
}

std::span<const MeshLayer> MeshTerrain::layers() const {
    return *data_->layers;
}

Result<> MeshTerrain::setLayer(std::size_t slot, const MeshLayer& layer) {
    TALUS_TRY(checkSlot(mesh(), slot, layer));
    auto layers = std::make_shared<std::vector<MeshLayer>>(*data_->layers);
    (*layers)[slot] = layer;
    auto state = std::make_shared<MeshTerrainState>(*data_);
    state->layers = std::move(layers);
    data_ = std::move(state);
    return {};
}

} // namespace talus
