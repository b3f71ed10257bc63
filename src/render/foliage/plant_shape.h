#pragma once

#include "mesh/mesh_data.h"
#include "render/gpu_store.h"

namespace talus {

/// A foliage mesh on the GPU. A small one is there many times over, so that one of the GPU's
/// instances draws a batch of plants: that fills its vertex units, and keeps the views' lists
/// short.
class PlantShape {
public:
    explicit PlantShape(const TriangleMesh& mesh);

    /// If the budget allows, and it has not been sent.
    Result<> send(GpuStore& store);
    bool isSent() const { return indices_.count() > 0; }

    const TriangleMesh& mesh() const { return mesh_; }
    int copies() const { return copies_; }
    const RangePool::Range& vertices() const { return vertices_; }
    const RangePool::Range& indices() const { return indices_; }

    float radius() const { return radius_; } ///< About its foot.
    float halfWidth() const { return halfWidth_; }
    float height() const { return height_; }

private:
    TriangleMesh mesh_;
    int copies_ = 1;
    RangePool::Range vertices_;
    RangePool::Range indices_;
    float radius_ = 0;
    float halfWidth_ = 0;
    float height_ = 0;
};

/// Layers with the same mesh share its shape, for as long as any keeps it.
class PlantShapes {
public:
    std::shared_ptr<PlantShape> of(const TriangleMesh& mesh);

private:
    std::vector<std::weak_ptr<PlantShape>> shapes_;
};

} // namespace talus
