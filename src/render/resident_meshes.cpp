#include "render/resident_meshes.h"

namespace talus {
namespace {

/// From a local position to how far it has to move to be where it was.
DMat4 wayBack(const MeshTerrainState& now, const MeshTerrainState* before, const DVec3& origin) {
    if (before == nullptr || &dataOf(before->mesh) != &dataOf(now.mesh))
        return DMat4(0);
    return before->placement.matrix(origin) - now.placement.matrix(origin);
}

} // namespace

Result<> ResidentMeshes::hold(Look& look,
                              const std::shared_ptr<const std::vector<MeshLayer>>& layers) {
    TALUS_TRY(look.layers.set(looksOf(*layers)));
    look.source = layers;
    return {};
}

Result<> ResidentMeshes::follow(std::span<const MeshTerrain> terrains) {
    // The old layers go first, so that the new ones have their room.
    for (const MeshTerrain& terrain : terrains)
        looks_.try_emplace(Internals::of(terrain)->layers.get(), store_).first->second.used = true;
    for (auto look = looks_.begin(); look != looks_.end();)
        look = std::exchange(look->second.used, false) ? std::next(look) : looks_.erase(look);

    Result<> result;
    for (const MeshTerrain& terrain : terrains) {
        const std::shared_ptr<const std::vector<MeshLayer>>& layers =
            Internals::of(terrain)->layers;
        if (Look& look = looks_.find(layers.get())->second; !look.source)
            if (Result<> held = hold(look, layers); !held)
                result = std::move(held);
    }
    return result;
}

ResidentMesh& ResidentMeshes::residentFor(const TriangleMesh& mesh) {
    ResidentMesh*& resident = meshByData_[&dataOf(mesh)];
    if (resident == nullptr)
        resident = meshes_.emplace_back(std::make_unique<ResidentMesh>(mesh)).get();
    return *resident;
}

void ResidentMeshes::describe(const Frame& frame) {
    const int texels = static_cast<int>(frame.meshTerrains.size()) * gpu::talusMeshTexels;
    if (records_.count() != texels)
        records_ = store_.tables.allocate(texels);
    for (const std::unique_ptr<ResidentMesh>& mesh : meshes_)
        mesh->users.clear();

    // They are known by their index, which says nothing once one has come or gone.
    if (states_.size() != frame.meshTerrains.size())
        states_.assign(frame.meshTerrains.size(), nullptr);

    int address = records_.first();
    for (std::size_t index = 0; index < states_.size(); ++index) {
        const MeshTerrainState& state = *Internals::of(frame.meshTerrains[index]);
        const Placement& placement = state.placement;
        const DMat4 back = glm::transpose(wayBack(state, states_[index].get(), frame.origin));
        states_[index] = Internals::of(frame.meshTerrains[index]);
        ResidentLayers& layers = looks_.find(state.layers.get())->second.layers;
        layers.write(LayerContext::ofMesh(frame.quality));
        store_.tables.write(address, gpu::TalusMesh{
                                         .axisX = {placement.axes[0], placement.scale.x},
                                         .axisY = {placement.axes[1], placement.scale.y},
                                         .axisZ = {placement.axes[2], placement.scale.z},
                                         .origin = {placement.position - frame.origin, 0},
                                         .layers = {layers.address(), layers.count(), index, 0},
                                         .backX = back[0],
                                         .backY = back[1],
                                         .backZ = back[2],
                                     });
        residentFor(state.mesh)
            .users.push_back({&placement, address, layers.features() | gpu::talusMeshTerrains});
        address += gpu::talusMeshTexels;
    }

    std::erase_if(meshByData_, [](const auto& entry) { return entry.second->users.empty(); });
    std::erase_if(meshes_, [](const auto& mesh) { return mesh->users.empty(); });
}

} // namespace talus
