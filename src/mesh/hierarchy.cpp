// Splits faces by the surface area heuristic, in bins along one axis: Wald, "On fast construction
// of SAH-based bounding volume hierarchies", 2007.

#include "mesh/hierarchy.h"

#include "mesh/mesh_data.h"

#include <tuple>

namespace talus {
namespace {

constexpr std::size_t binLimit = 8;

/// The heuristic may peel off one face at a time. From this depth on, parts are halved instead.
constexpr std::size_t halvingDepth = 24;
static_assert(faceLimit >> (Hierarchy::depthLimit - halvingDepth) <= Hierarchy::width);

/// It starts out holding nothing.
struct Bounds {
    Vec3 low{std::numeric_limits<float>::infinity()};
    Vec3 high{-std::numeric_limits<float>::infinity()};

    void include(const Bounds& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }
    Vec3 centre() const { return (low + high) * 0.5f; }
    float halfArea() const {
        const Vec3 size = high - low;
        return size.x * size.y + size.y * size.z + size.z * size.x;
    }
};

struct BoxedFace {
    Bounds bounds;
    std::uint32_t index;
};

struct Bin {
    Bounds bounds;
    std::size_t count = 0;

    void include(const Bin& other) {
        bounds.include(other.bounds);
        count += other.count;
    }
    /// A leaf takes as long to test whether or not it is full.
    float cost() const {
        const std::size_t leaves = (count + Hierarchy::width - 1) / Hierarchy::width;
        return bounds.halfArea() * static_cast<float>(leaves);
    }
};

/// The faces under one child.
struct Part {
    std::span<BoxedFace> faces;
    Bounds bounds;

    bool fitsLeaf() const { return faces.size() <= Hierarchy::width; }
};

Part partOf(std::span<BoxedFace> faces) {
    Bounds bounds;
    for (const BoxedFace& face : faces)
        bounds.include(face.bounds);
    return {faces, bounds};
}

/// A hundred faces or so tell where to split as well as all of them would.
template <class Visit>
void forSomeOf(std::span<const BoxedFace> faces, const Visit& visit) {
    const std::size_t stride = faces.size() / 128 | 1U;
    for (std::size_t i = 0; i < faces.size(); i += stride)
        visit(faces[i]);
}

/// Where the centres of some faces lie, along the axis on which they spread most.
struct Spread {
    int axis = 0;
    float start = 0;
    float length = 0;

    explicit Spread(std::span<const BoxedFace> faces) {
        Bounds centres;
        forSomeOf(faces, [&](const BoxedFace& face) {
            centres.include({face.bounds.centre(), face.bounds.centre()});
        });
        const Vec3 size = centres.high - centres.low;
        axis = largestAxis(size);
        start = centres.low[axis];
        length = size[axis];
    }
    float placeOf(const BoxedFace& face) const {
        return (face.bounds.low[axis] + face.bounds.high[axis]) * 0.5f - start;
    }
};

std::pair<Part, Part> halve(std::span<BoxedFace> faces, const Spread& spread) {
    const std::size_t half = faces.size() / 2;
    std::ranges::nth_element(faces, faces.subspan(half).begin(), {},
                             [&](const BoxedFace& face) { return spread.placeOf(face); });
    return {partOf(faces.first(half)), partOf(faces.subspan(half))};
}

std::pair<Part, Part> splitCheapest(std::span<BoxedFace> faces, const Spread& spread) {
    const std::size_t binCount = std::min(faces.size(), binLimit);
    // Just short of the end, so that the first and the last bin each get a face.
    const float binsPerMetre = (static_cast<float>(binCount) - 0.01f) / spread.length;
    const auto binOf = [&](const BoxedFace& face) { return spread.placeOf(face) * binsPerMetre; };
    std::array<Bin, binLimit> bins;
    forSomeOf(faces, [&](const BoxedFace& face) {
        bins[static_cast<std::uint32_t>(binOf(face))].include({face.bounds, 1});
    });

    std::array<float, binLimit> costs{}; // Of cutting before each bin.
    Bin before;
    Bin after;
    for (std::size_t i = 1; i < binCount; ++i) {
        before.include(bins[i - 1]);
        costs[i] += before.cost();
        after.include(bins[binCount - i]);
        costs[binCount - i] += after.cost();
    }
    const auto cut = static_cast<float>(
        std::min_element(costs.begin() + 1, costs.begin() + binCount) - costs.begin());
    const std::span<BoxedFace> rest =
        std::ranges::partition(faces, [&](const BoxedFace& face) { return binOf(face) < cut; });
    return {partOf(faces.first(faces.size() - rest.size())), partOf(rest)};
}

std::pair<Part, Part> split(std::span<BoxedFace> faces, std::size_t depth) {
    constexpr float shortestSpread = 1e-30f; // Any less could not be divided by.
    const Spread spread(faces);
    return depth < halvingDepth && spread.length > shortestSpread ? splitCheapest(faces, spread)
                                                                  : halve(faces, spread);
}

void setLane(Hierarchy::Points& points, std::size_t lane, const Vec3& point) {
    points[0][lane] = point.x;
    points[1][lane] = point.y;
    points[2][lane] = point.z;
}

Hierarchy::Link addLeaf(Hierarchy& hierarchy, const TriangleMeshDesc& mesh, const Part& part) {
    Hierarchy::Leaf& leaf = hierarchy.leaves.emplace_back();
    for (std::size_t lane = 0; lane < Hierarchy::width; ++lane) {
        leaf.faces[lane] = part.faces[std::min(lane, part.faces.size() - 1)].index;
        const Face& face = mesh.faces[leaf.faces[lane]];
        leaf.slots[lane] = static_cast<std::uint16_t>(face.slot);
        for (std::size_t corner = 0; corner < 3; ++corner)
            setLane(leaf.corners[corner], lane, mesh.positions[face.vertices[corner]]);
    }
    return static_cast<Hierarchy::Link>(hierarchy.leaves.size() - 1) | Hierarchy::leafFlag;
}

Hierarchy::Link addNode(Hierarchy& hierarchy, const TriangleMeshDesc& mesh, const Part& whole,
                        std::size_t depth) {
    Hierarchy::Lanes<Part> parts{whole};
    std::uint32_t count = whole.faces.empty() ? 0 : 1;
    for (; count < Hierarchy::width; ++count) {
        Part& largest = *std::ranges::max_element(parts, {}, [](const Part& part) {
            return part.fitsLeaf() ? -1.0f : part.bounds.halfArea();
        });
        if (largest.fitsLeaf())
            break;
        std::tie(largest, parts[count]) = split(largest.faces, depth);
    }

    const auto link = static_cast<Hierarchy::Link>(hierarchy.nodes.size());
    hierarchy.nodes.emplace_back();
    Hierarchy::Node node{.count = count};
    for (std::size_t lane = 0; lane < Hierarchy::width; ++lane) {
        const Part& part = parts[lane];
        setLane(node.sides[0], lane, part.bounds.low);
        setLane(node.sides[1], lane, part.bounds.high);
        if (lane < count)
            node.children[lane] = part.fitsLeaf() ? addLeaf(hierarchy, mesh, part)
                                                  : addNode(hierarchy, mesh, part, depth + 1);
    }
    hierarchy.nodes[link] = node;
    return link;
}

std::vector<BoxedFace> facesWithArea(const TriangleMeshDesc& mesh) {
    std::vector<BoxedFace> faces;
    faces.reserve(mesh.faces.size());
    for (std::uint32_t index = 0; index < mesh.faces.size(); ++index) {
        const Vec3& a = mesh.positions[mesh.faces[index].vertices[0]];
        const Vec3& b = mesh.positions[mesh.faces[index].vertices[1]];
        const Vec3& c = mesh.positions[mesh.faces[index].vertices[2]];
        if (glm::cross(DVec3(b) - DVec3(a), DVec3(c) - DVec3(a)) != DVec3(0))
            faces.push_back({{glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))}, index});
    }
    return faces;
}

} // namespace

Hierarchy buildHierarchy(const TriangleMeshDesc& mesh) {
    std::vector<BoxedFace> faces = facesWithArea(mesh);
    Hierarchy hierarchy;
    // Enough for most meshes, whose leaves come out nearly full.
    hierarchy.leaves.reserve(faces.size() * 3 / 10);
    hierarchy.nodes.reserve(faces.size() / 7);
    addNode(hierarchy, mesh, partOf(faces), 0);
    return hierarchy;
}

} // namespace talus
