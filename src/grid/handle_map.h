#pragma once

#include "base/internals.h"
#include "grid/tile_tree.h"

#include <talus/handle.h>

#include <vector>

namespace talus {

/// Values by handle, in a persistent tree: a copy shares everything, and a change costs next to the
/// same among ten or a million.
template <class Thing, class Value = Thing>
class HandleMap {
public:
    struct Entry {
        Handle<Thing> handle;
        Value value;
    };

    bool full() const { return next_ == 1U << (2 * sideShift); }

    /// Null if the handle names nothing here.
    const Value* find(const Handle<Thing>& handle) const {
        const auto& serial = Internals::of(handle);
        const Entry* entry = serial ? tree_.find(placeOf(*serial)) : nullptr;
        return entry != nullptr && entry->handle == handle ? &entry->value : nullptr;
    }

    Handle<Thing> add(Value value) {
        auto handle =
            Internals::wrap<Handle<Thing>>(std::make_shared<const std::uint32_t>(next_++));
        set(handle, std::move(value));
        return handle;
    }

    /// These two take a handle that `find` knows.
    void set(const Handle<Thing>& handle, Value value) {
        put(handle, std::make_shared<const Entry>(Entry{handle, std::move(value)}));
    }
    void remove(const Handle<Thing>& handle) { put(handle, nullptr); }

    /// In the order in which they were added.
    template <class Visit>
    void forEach(const Visit& visit) const {
        forEachNotIn(HandleMap(), visit);
    }

    /// The same for those that `other` lacks, or has with another value.
    template <class Visit>
    void forEachNotIn(const HandleMap& other, const Visit& visit) const {
        tree_.forEachNotIn(other.tree_, visit);
    }

private:
    static constexpr unsigned sideShift = 15;

    /// Fills the tree's nodes one after another, in the order in which it visits them.
    static IVec2 placeOf(std::uint32_t serial) {
        IVec2 place(0);
        for (int shift = 0; serial != 0; shift += 3, serial >>= 6U)
            place |= IVec2(serial & 7U, serial >> 3U & 7U) << shift;
        return place;
    }

    void put(const Handle<Thing>& handle, const std::shared_ptr<const Entry>& entry) {
        tree_.update({placeOf(*Internals::of(handle)), IVec2(1)},
                     [&](IVec2, const auto&) { return entry; });
    }

    TileTree<Entry> tree_{IVec2(1 << sideShift)};
    std::uint32_t next_ = 0;
};

} // namespace talus
