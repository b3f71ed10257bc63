#pragma once

// Decides which corners share a normal or a tangent. A reader gives each corner a smoothing key,
// and corners at one position with equal keys share a normal.

#include <talus/triangle_mesh.h>

namespace talus::io {

/// Shares with no other corner.
inline constexpr std::uint32_t flatKey = 0xFFFFFFFE;
/// Shares across the edges that are flatter than the crease angle.
inline constexpr std::uint32_t creaseKey = 0xFFFFFFFF;

/// Equal for normals that are, to about a tenth of a degree. creaseKey for one with no direction.
std::uint32_t keyOfNormal(const DVec3& normal);
/// `group` counts the smoothing groups from 0.
std::uint32_t keyOfGroup(std::size_t group);

/// Replaces the keys in Face::normals with indices, and gives the tangents theirs: they are split
/// where normals or UVs are, and where UVs are mirrored. Vertex indices must be in range.
void shareCorners(TriangleMeshDesc& mesh, double creaseAngle);

} // namespace talus::io
