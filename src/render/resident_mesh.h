#pragma once

#include "mesh/chunks.h"
#include "mesh/mesh_terrain_state.h"
#include "render/gpu_store.h"

namespace talus {

/// The chunks that were in view and could not be sent, for want of budget or through a failure.
struct MissingChunks {
    std::size_t count = 0;
    FirstError failure;
};

/// One triangle mesh on the GPU, chunk by chunk, and the terrains of this frame that use it.
class ResidentMesh {
public:
    struct User {
        const Placement* placement = nullptr;
        int record = 0; ///< An address in the tables.
        std::uint32_t features = 0;
    };

    explicit ResidentMesh(const TriangleMesh& mesh);

    std::vector<User> users;

    /// All that is used by those that mirror, or by those that do not, if there are any.
    std::optional<std::uint32_t> featuresOfUsers(bool mirrored) const;

    /// Finds the users that see each chunk, sends the chunks that are missing as far as the budget
    /// goes, and appends at most two draws for each chunk: one for each winding.
    void draw(GpuStore& store, const View& view, const DVec3& origin, std::vector<Draw>& draws,
              std::vector<glm::ivec4>& instances, MissingChunks& missing);

private:
    struct Part {
        MeshChunk chunk;
        RangePool::Range vertices{};
        RangePool::Range indices{};
        std::array<std::vector<const User*>, 2> seenBy{}; ///< By whether they are clockwise.
    };

    void cull(const View& view, const DVec3& origin);

    TriangleMesh mesh_;
    std::vector<Part> parts_;
};

} // namespace talus
