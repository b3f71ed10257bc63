#pragma once

#include <talus/export.h>
#include <talus/hooks.h>
#include <talus/packing_check.h>
#include <talus/result.h>
#include <talus/vectors.h>

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace talus {

/// A triangle whose corners run counter-clockwise when seen from the front, in
/// Space::RightHandedYUp.
struct Face {
    std::array<std::uint32_t, 3> vertices{}; ///< Into the positions.

    /// Corners that name the same normal (tangent) share it, which makes the edge soft.
    std::array<std::uint32_t, 3> normals{};
    std::array<std::uint32_t, 3> tangents{};

    std::uint32_t slot = 0;                   ///< Its texture slot.
    std::optional<std::array<Vec2, 3>> uvs{}; ///< (0, 0) is an image's top-left corner.

    bool operator==(const Face&) const = default;
};

/// Says where a mesh came from. It is written to files and read back. All text is UTF-8.
struct Tag {
    std::string name{};
    std::string author{};
    std::string version{};
    std::map<std::string, std::string> values{}; ///< The host's own.

    bool operator==(const Tag&) const = default;
};

struct TriangleMeshDesc {
    /// Local metres, in Space::RightHandedYUp whatever the terrain's space.
    std::vector<Vec3> positions{};
    std::vector<Face> faces{};              ///< At least one.
    std::uint32_t normalCount = 0;          ///< Above every index in Face::normals.
    std::uint32_t tangentCount = 0;         ///< Likewise.
    std::vector<std::string> slotNames{""}; ///< One for each slot. A terrain gives each its layer.
    Tag tag{};

    /// The local point that positions and projections start from. It keeps a mesh precise that was
    /// made in a map's coordinates.
    DVec3 origin{0};
};

struct TriangleMeshData;

/// The geometry of a cave, a cliff or a building.
///
/// Each normal is the normalised sum of the unit normals of the faces that name it. Each tangent is
/// the same for the direction in which those faces' u rises. Degenerate faces add nothing.
///
/// A mesh never changes. Copies share it, and any thread may read it.
class TriangleMesh {
public:
    /// Refuses indices that are out of range, and positions and UVs that are not finite.
    TALUS_API static Result<TriangleMesh> create(TriangleMeshDesc desc, const Hooks& hooks = {});

    /// As it was given.
    TALUS_API const TriangleMeshDesc& desc() const;

    /// Unit vectors. A normal that nothing adds to is +Y, and such a tangent is +X.
    TALUS_API std::span<const Vec3> normals() const;
    TALUS_API std::span<const Vec3> tangents() const;

    /// Whether both are copies of one mesh.
    bool operator==(const TriangleMesh&) const = default;

private:
    friend struct Internals;
    TriangleMesh() = default;
    std::shared_ptr<const TriangleMeshData> data_;
};

} // namespace talus
