#pragma once

#include "road/lattice.h"
#include "road/spline.h"

namespace talus {

/// The straight part of a road between two stations.
struct RoadPiece {
    const Station& from;
    const Station& to;
    bool isFirst; ///< Whether no piece leads up to it.

    FlatBox box() const {
        return {glm::min(from.position, to.position), glm::max(from.position, to.position)};
    }
};

/// A road as a chain of pieces, in a tree of boxes. It does not depend on the map.
class Course {
public:
    static Result<Course> create(const Road& road, Space space);

    const Road& road() const { return road_; }
    std::span<const Station> stations() const { return stations_; }

    double halfWidth() const { return road_.width / 2; }
    /// How far from the centre line the ground is levelled at all.
    double reach() const { return halfWidth() + road_.falloff; }
    /// About how far along the road its height is averaged.
    double blur() const { return std::max({halfWidth(), reach() / 32, 1e-6}); }
    /// The least width of the paint's soft edge, which straddles the road's.
    double paintEdge() const { return road_.width / 8; }
    /// How far from the centre line heights or paint may change.
    double margin() const { return std::max(reach(), halfWidth() + paintEdge() / 2); }

    /// Calls visit(piece), in order, for at least those that touch `box`.
    template <class Visit>
    void forEachPieceIn(const FlatBox& box, const Visit& visit) const {
        findLeaf(box, 1, [&](std::size_t leaf) {
            for (std::size_t i = leaf * leafPieces; i < endOf(leaf); ++i)
                visit(piece(i));
            return false;
        });
    }

    /// Whether a piece's box touches `box`.
    bool enters(const FlatBox& box) const;

    /// Whether the centre line passes a place at less than `distance`.
    bool passes(const DVec2& place, double distance) const;

    /// The boxes, margin included, of the pieces that `other` does not have alike. It may be null.
    std::vector<FlatBox> boxesNotIn(const Course* other) const;

    std::size_t bytes() const;

private:
    static constexpr std::size_t leafPieces = 8;

    RoadPiece piece(std::size_t index) const {
        return {stations_[index], stations_[index + 1], index == 0 && !closed_};
    }
    std::size_t endOf(std::size_t leaf) const {
        return std::min((leaf + 1) * leafPieces, stations_.size() - 1);
    }
    void buildTree();

    /// Offers accept(leaf) the leaves that touch `box`, until it takes one.
    template <class Accept>
    bool findLeaf(const FlatBox& box, std::size_t node, const Accept& accept) const {
        if (!tree_[node].overlaps(box))
            return false;
        const std::size_t firstLeaf = tree_.size() / 2;
        return node >= firstLeaf
                   ? accept(node - firstLeaf)
                   : findLeaf(box, 2 * node, accept) || findLeaf(box, 2 * node + 1, accept);
    }

    Road road_;
    std::vector<Station> stations_;
    bool closed_ = false;       ///< Whether the last piece leads up to the first.
    std::vector<FlatBox> tree_; ///< The root is 1, and the children of n are 2n and 2n + 1.
};

} // namespace talus
