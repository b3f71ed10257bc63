#pragma once

#include "base/maths.h"

#include <array>
#include <memory>

namespace talus {

/// A sparse grid of immutable tiles, as a persistent tree with 8 x 8 children a node.
///
/// A copy shares everything. A change copies only the nodes above the tiles that it replaces, so
/// older copies stay as they were, and two related trees are compared in the time that their
/// difference takes.
template <class Tile>
class TileTree {
public:
    using Shared = std::shared_ptr<const Tile>;

    TileTree() = default;
    explicit TileTree(IVec2 tiles) {
        while (std::max(tiles.x, tiles.y) > fanOut << rootShift_)
            rootShift_ += fanOutBits;
    }

    bool empty() const { return !root_; }

    /// Whether both are copies of one tree.
    bool operator==(const TileTree&) const = default;

    /// Null where there is none. `position` is within the grid.
    const Tile* find(IVec2 position) const {
        const void* link = root_.get();
        for (int shift = rootShift_; shift >= 0 && link != nullptr; shift -= fanOutBits)
            link = child(link, (position >> shift) & (fanOut - 1));
        return static_cast<const Tile*>(link);
    }

    /// The same, for another tree to have too.
    Shared share(IVec2 position) const {
        const Link* link = &root_;
        for (int shift = rootShift_; shift >= 0 && *link; shift -= fanOutBits)
            link = &(*static_cast<const Node*>(
                link->get()))[offsetOf((position >> shift) & (fanOut - 1), fanOut)];
        return std::static_pointer_cast<const Tile>(*link);
    }

    /// Whether there is a tile in the rectangle.
    bool anyIn(const Rect& tiles) const {
        return findIn(root_.get(), IVec2(0), rootShift_, tiles, [](const Tile&) { return true; });
    }

    /// Calls visit(tile) for those in the rectangle.
    template <class Visit>
    void forEachTileIn(const Rect& tiles, const Visit& visit) const {
        findIn(root_.get(), IVec2(0), rootShift_, tiles, [&](const Tile& tile) {
            visit(tile);
            return false;
        });
    }

    /// Replaces each tile in `tiles` by replace(position, oldTile). Either may be null.
    template <class Replace>
    void update(const Rect& tiles, const Replace& replace) {
        if (!isEmpty(tiles))
            root_ = updated(root_, IVec2(0), rootShift_, tiles, replace);
    }

    /// Calls visit(position) wherever the two hold different tiles. They have the same size.
    template <class Visit>
    void forEachDifference(const TileTree& other, const Visit& visit) const {
        compare(root_.get(), other.root_.get(), IVec2(0), rootShift_, visit);
    }

    /// Calls visit(position) wherever it has a tile.
    template <class Visit>
    void forEachPosition(const Visit& visit) const {
        compare(root_.get(), nullptr, IVec2(0), rootShift_, visit);
    }

    /// Calls visit(tile) for those that `other`, of any size, does not have in the same place.
    template <class Visit>
    void forEachNotIn(const TileTree& other, const Visit& visit) const {
        const void* comparable = other.rootShift_ == rootShift_ ? other.root_.get() : nullptr;
        compare(root_.get(), comparable, IVec2(0), rootShift_, [&](IVec2 position) {
            if (const Tile* tile = find(position))
                visit(*tile);
        });
    }

private:
    static constexpr int fanOutBits = 3;
    static constexpr int fanOut = 1 << fanOutBits;

    using Link = std::shared_ptr<const void>; // To a Node, or from the lowest nodes to a Tile.
    using Node = std::array<Link, std::size_t{fanOut} * fanOut>;

    static const void* child(const void* node, IVec2 slot) {
        return node != nullptr ? (*static_cast<const Node*>(node))[offsetOf(slot, fanOut)].get()
                               : nullptr;
    }

    /// The slots of a node that `tiles` reaches into.
    static Rect slotsUnder(const Rect& tiles, IVec2 corner, int shift) {
        const Rect part = intersection(tiles, {corner, IVec2(fanOut << shift)});
        return isEmpty(part)
                   ? Rect{}
                   : spanning((part.corner - corner) >> shift, (lastOf(part) - corner) >> shift);
    }

    /// Offers accept(tile) the tiles in the rectangle, until it takes one.
    template <class Accept>
    static bool findIn(const void* link, IVec2 corner, int shift, const Rect& tiles,
                       const Accept& accept) {
        if (link == nullptr || shift < 0)
            return link != nullptr && accept(*static_cast<const Tile*>(link));
        bool found = false;
        forEachIn(slotsUnder(tiles, corner, shift), [&](IVec2 slot) {
            found = found || findIn(child(link, slot), corner + (slot << shift), shift - fanOutBits,
                                    tiles, accept);
        });
        return found;
    }

    template <class Replace>
    static Link updated(const Link& link, IVec2 corner, int shift, const Rect& tiles,
                        const Replace& replace) {
        if (shift < 0)
            return Shared(replace(corner, std::static_pointer_cast<const Tile>(link)));

        auto node = link ? std::make_shared<Node>(*static_cast<const Node*>(link.get()))
                         : std::make_shared<Node>();
        forEachIn(slotsUnder(tiles, corner, shift), [&](IVec2 slot) {
            Link& next = (*node)[offsetOf(slot, fanOut)];
            next = updated(next, corner + (slot << shift), shift - fanOutBits, tiles, replace);
        });
        if (link && *node == *static_cast<const Node*>(link.get()))
            return link;
        const bool used = std::ranges::any_of(*node, [](const Link& next) { return !!next; });
        return used ? node : nullptr;
    }

    template <class Visit>
    static void compare(const void* a, const void* b, IVec2 corner, int shift, const Visit& visit) {
        if (a == b)
            return;
        if (shift < 0) {
            visit(corner);
            return;
        }
        forEachIn({IVec2(0), IVec2(fanOut)}, [&](IVec2 slot) {
            compare(child(a, slot), child(b, slot), corner + (slot << shift), shift - fanOutBits,
                    visit);
        });
    }

    Link root_;
    int rootShift_ = 0; ///< Each child of the root spans 2^rootShift_ tiles a side.
};

} // namespace talus
