#pragma once

#include "render/resident_layers.h"
#include "render/resident_mesh.h"

#include <unordered_map>

namespace talus {

/// All that a renderer keeps for mesh terrains. A terrain has nothing of its own but a record, so
/// what lasts from frame to frame is found by the meshes and the lists of layers that they share.
class ResidentMeshes {
public:
    explicit ResidentMeshes(GpuStore& store) : store_(store) {}

    /// Keeps what the terrains use, and drops the rest. Layers that the device cannot hold give an
    /// error, and are drawn white.
    Result<> follow(std::span<const MeshTerrain> terrains);

    /// Writes the terrains' records and their layers'.
    void describe(const Frame& frame);

    /// In the order in which they first came.
    std::span<const std::unique_ptr<ResidentMesh>> meshes() const { return meshes_; }

private:
    struct Look {
        explicit Look(GpuStore& store) : layers(store) {}

        std::shared_ptr<const std::vector<MeshLayer>> source; ///< Null until the device holds it.
        ResidentLayers layers;
        bool used = false;
    };

    static Result<> hold(Look& look, const std::shared_ptr<const std::vector<MeshLayer>>& layers);
    ResidentMesh& residentFor(const TriangleMesh& mesh);

    GpuStore& store_;
    std::vector<std::unique_ptr<ResidentMesh>> meshes_;
    std::unordered_map<const TriangleMeshData*, ResidentMesh*> meshByData_;
    std::unordered_map<const std::vector<MeshLayer>*, Look> looks_;
    std::vector<std::shared_ptr<const MeshTerrainState>> states_; ///< Of the last frame.
    Tables::Block records_;
};

} // namespace talus
