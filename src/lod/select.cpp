// CDLOD selection, with a distance that cannot crack however rough the ground is:
//
//     d(x, z) = max(horizontal distance from the eye, distance from the eye to the nearest leaf
//     box)
//
// It changes by at most a metre per metre across the map, so ranges need not grow with the nodes'
// heights, and it changes smoothly with the eye, so nothing pops.

#include "lod/select.h"

#include "heights/height_reader.h"
#include "lod/viewpoint.h"

namespace talus {
namespace {

/// Stands for "no end" where a shader will do sums with it.
constexpr double endless = 1e30;

/// Before the pages that follow from them.
constexpr float boundsDueIn = 0.25f;

struct Node {
    IVec2 corner{0}; ///< In finest cells.
    int level = 0;
};

/// All lengths are scaled metres, from the map's top-left sample at height 0.
class Selector {
public:
    Selector(const Selectable& terrain, const View& view, const DVec3& origin, Selection& selection)
        : terrain_(terrain),
          tree_(terrain.tree),
          selection_(selection),
          fetcher_(terrain.wishes != nullptr ? Fetcher(*terrain.wishes, boundsDueIn) : Fetcher()),
          extent_(terrain.map.extent() * terrain.placement.horizontalScale()),
          corner_(terrain.placement.position - origin -
                  terrain.placement.axes * DVec3(extent_.x / 2, 0, extent_.y / 2)),
          frustum_(view, toWorld()),
          viewpoint_(lodCameraOf(view)),
          eye_((viewpoint_.eye - corner_) * terrain.placement.axes) {}

    bool run(double cellPixels) {
        selection_.whole.clear();
        selection_.quarters.clear();
        selection_.cellSize = tree_.cellSize;
        selection_.eye = {eye_.x, eye_.z};

        // Above the roots there are further levels, never drawn, that put them in order.
        Node top{.level = tree_.settings.levels - 1};
        while (widthOf(top) < std::max(tree_.cells.x, tree_.cells.y))
            ++top.level;

        double pixelAngle = viewpoint_.pixelAngle;
        if (pixelAngle == 0 && tree_.settings.ranges.empty()) {
            // An orthographic view is a perspective one from so far that all is equally distant.
            const double widestRing = tree_.narrowestRing(0) / longerCellSide();
            selection_.nearest = std::max(glm::length(glm::abs(selection_.eye) + extent_),
                                          widestRing * cellPixels * viewpoint_.pixelSize);
            pixelAngle = viewpoint_.pixelSize / selection_.nearest;
        } else {
            double nearest = infinity;
            findNearestLeaf(top, nearest);
            selection_.nearest = std::sqrt(nearest);
        }
        chooseRanges(cellPixels, pixelAngle);
        visit(top, Frustum::allPlanes);

        const std::uint64_t perQuarter = area(IVec2(tree_.settings.resolution)) / 2;
        selection_.triangles =
            perQuarter * (4 * selection_.whole.size() + selection_.quarters.size());
        return !fetcher_.awaitsAny();
    }

private:
    DMat4 toWorld() const {
        DMat4 matrix(terrain_.placement.axes);
        matrix[3] = DVec4(corner_, 1);
        return matrix;
    }

    int widthOf(const Node& node) const { return tree_.settings.resolution << node.level; }
    double longerCellSide() const { return std::max(tree_.cellSize.x, tree_.cellSize.y); }

    DVec2 lowCornerOf(const Node& node) const { return DVec2(node.corner) * tree_.cellSize; }
    DVec2 highCornerOf(const Node& node) const {
        return glm::min(DVec2(node.corner + widthOf(node)) * tree_.cellSize, extent_);
    }

    struct Heights : Interval {
        bool areOwn = true; ///< False if they are of a larger square, as a tile is not loaded.
    };

    /// For culling, a streamed map's finest tiles are not worth keeping in memory.
    Heights heightsOf(const Node& node, bool forCulling = true) {
        const Rect cells = tree_.mapCellsUnder(node.corner, widthOf(node));
        const bool skipsFinest = forCulling && terrain_.map.heights.stored() != nullptr;
        const int first = std::max(reader_.levelFor(cells), skipsFinest ? blockShift : 0);
        for (int level = first;; level += blockShift)
            if (const std::optional<Interval> heights = reader_.boundsOfCells(cells, level))
                return {*heights, level == first};
    }

    double horizontalDistanceSquared(const Node& node) const {
        const DVec2 eye = selection_.eye;
        const DVec2 gap = eye - glm::clamp(eye, lowCornerOf(node), highCornerOf(node));
        return glm::dot(gap, gap);
    }

    /// Calls visit(child) for the children that lie on the map, the nearest first.
    template <class Visit>
    void forEachChild(const Node& node, const Visit& visit) const {
        const int half = widthOf(node) / 2;
        const DVec2 middle = DVec2(node.corner + half) * tree_.cellSize;
        const int nearest = (eye_.x > middle.x ? 1 : 0) | (eye_.z > middle.y ? 2 : 0);
        for (int step = 0; step < 4; ++step) {
            const int quadrant = nearest ^ step;
            const IVec2 corner = node.corner + IVec2(quadrant & 1, quadrant >> 1) * half;
            if (contains(tree_.cells, corner))
                visit(Node{corner, node.level - 1});
        }
    }

    /// Branch and bound, on squared distances.
    void findNearestLeaf(const Node& node, double& nearest) {
        const double horizontal = horizontalDistanceSquared(node);
        if (horizontal >= nearest)
            return;
        const Heights heights = heightsOf(node, false);
        const double scale = terrain_.placement.scale.y;
        const double above = eye_.y - std::clamp(eye_.y, heights.low * scale, heights.high * scale);
        const double distance = horizontal + above * above;
        if (distance >= nearest)
            return;
        if (node.level == 0 || !heights.areOwn)
            nearest = distance;
        else
            forEachChild(node, [&](const Node& child) { findNearestLeaf(child, nearest); });
    }

    void chooseRanges(double cellPixels, double pixelAngle) {
        const LodSettings& settings = tree_.settings;
        selection_.morphs.resize(static_cast<std::size_t>(settings.levels));
        double before = 0;
        for (int level = 0; level < settings.levels; ++level) {
            const auto index = static_cast<std::size_t>(level);
            double range = endless;
            if (cellPixels > 0 && level + 1 < settings.levels) {
                // A level ends where the next one's cells have become small enough.
                range = settings.ranges.empty()
                            ? std::ldexp(longerCellSide(), level + 1) / (cellPixels * pixelAngle)
                            : settings.ranges[index];
                range = std::min(std::max(range, before + tree_.narrowestRing(level)), endless);
            }
            // The morph ends a hair early, so that a shader's rounding cannot leave it unfinished.
            selection_.morphs[index] = {static_cast<float>(glm::mix(before, range, morphStart)),
                                        static_cast<float>(glm::mix(before, range, 0.998))};
            rangesSquared_[index] = range * range;
            before = range;
        }
    }

    bool isInRange(const Node& node) const {
        if (node.level >= tree_.settings.levels - 1)
            return true;
        const double distance =
            std::max(horizontalDistanceSquared(node), selection_.nearest * selection_.nearest);
        return distance < rangesSquared_[static_cast<std::size_t>(node.level)];
    }

    bool isVisible(const Node& node, const Interval& heights, Frustum::Planes& planes) const {
        const double scale = terrain_.placement.scale.y;
        const DVec3 low(lowCornerOf(node).x, heights.low * scale, lowCornerOf(node).y);
        const DVec3 high(highCornerOf(node).x, heights.high * scale, highCornerOf(node).y);
        return frustum_.touches((low + high) / 2.0, (high - low) / 2.0 + terrain_.displacement,
                                planes);
    }

    /// `node` is within its level's range.
    void visit(const Node& node, Frustum::Planes planes) {
        const Interval heights = heightsOf(node);
        if (!isVisible(node, heights, planes))
            return;
        bool split = false;
        if (node.level > 0)
            forEachChild(node, [&](const Node& child) { split = split || isInRange(child); });
        if (!split) {
            selection_.whole.push_back({node.corner, node.level, heights.low, heights.high});
            return;
        }
        forEachChild(node, [&](const Node& child) {
            if (isInRange(child)) {
                visit(child, planes);
                return;
            }
            const Interval part = heightsOf(child);
            if (Frustum::Planes crossed = planes; isVisible(child, part, crossed))
                selection_.quarters.push_back({child.corner, node.level, part.low, part.high});
        });
    }

    const Selectable& terrain_;
    const Quadtree& tree_;
    Selection& selection_;
    Fetcher fetcher_;
    HeightReader reader_{terrain_.map.heights, fetcher_};
    DVec2 extent_;
    DVec3 corner_; ///< In the world, less the render origin.
    Frustum frustum_;
    Viewpoint viewpoint_;
    DVec3 eye_;
    std::array<double, maxLodLevels> rangesSquared_{};
};

} // namespace

bool selectPatches(const Selectable& terrain, const View& view, const DVec3& origin,
                   Selection& selection) {
    return Selector(terrain, view, origin, selection).run(view.cellPixels);
}

} // namespace talus
