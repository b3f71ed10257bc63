#pragma once

#include <talus/mesh_terrain.h>

namespace talus::io {

/// A terrain's mesh as a file wants it: in the world, with one index for each corner, and with its
/// triangles sorted by material.
struct PlacedMesh {
    struct Vertex {
        std::uint32_t position = 0;
        std::uint32_t normal = 0;
        Vec2 uv{0};

        bool operator==(const Vertex&) const = default;
    };

    /// The faces of one slot that have UVs, or those that have none.
    struct Part {
        std::uint32_t slot = 0;
        std::string material{};
        bool hasUvs = false;
        std::vector<Vertex> vertices{};
        std::vector<std::uint32_t> corners{}; ///< Into `vertices`: three a face, counter-clockwise.
    };

    std::vector<DVec3> positions{};
    std::vector<Vec3> normals{};
    std::vector<Part> parts{};
};

PlacedMesh place(const MeshTerrain& terrain);

} // namespace talus::io
