#pragma once

// The libraries that Talus is measured against. Each function gives null if its library was not
// found when the benchmark was built.

#include "peers/elevation.h"

#include <talus/triangle_mesh.h>

#include <functional>

namespace talus::bench {

using test::Elevation;

/// Answers a whole set of questions, with a height or a distance for each. It is what gets timed,
/// so the questions have been put into the library's own form beforehand.
using Pass = std::function<void(std::span<double> answers)>;

/// The answer where there is no ground.
inline constexpr double missed = std::numeric_limits<double>::infinity();

/// How many questions either side is given in one call, where it takes batches.
inline constexpr std::size_t batchSize = 1024;

enum class RayQuery {
    Nearest,
    NearestInBatches,
    Any, ///< Answers 0 for a hit.
};

/// A pass refers to the peer that made it.
class RayPeer {
public:
    virtual ~RayPeer() = default;
    virtual Pass pass(std::span<const Ray> rays, RayQuery query) const = 0;
    virtual std::size_t bytes() const = 0;
};

class HeightPeer {
public:
    virtual ~HeightPeer() = default;
    virtual Pass pass(std::span<const DVec3> points) const = 0;
};

/// A compact grid is smaller and sooner built, but a little slower to cast rays on.
enum class GridLayout { Fast, Compact };

std::unique_ptr<RayPeer> embreeGrid(const Elevation& elevation,
                                    GridLayout layout = GridLayout::Fast);
std::unique_ptr<RayPeer> embreeTriangles(const TriangleMesh& mesh);

/// Ground that can be changed, and asked again at once.
class EditPeer {
public:
    virtual ~EditPeer() = default;
    virtual void write(const Rect& samples, std::span<const float> heights) = 0;
    virtual double heightAt(const DVec3& point) const = 0;
};

/// Instances of grids of 64 x 64 cells.
std::unique_ptr<EditPeer> embreeTiles(const Elevation& elevation);

/// The nearest hits on a height field, one ray at a time.
Pass bulletRays(const Elevation& elevation, std::span<const Ray> rays);

std::unique_ptr<HeightPeer> ogreTerrain(const Elevation& elevation);

} // namespace talus::bench
