#include "edit/unshared_bytes.h"

#include <talus/history.h>

#include <deque>

namespace talus {
namespace {

/// The id of a layer or an instance that is undone is still never given out again.
std::shared_ptr<const TerrainState> withIdsSpent(const std::shared_ptr<const TerrainState>& state,
                                                 const TerrainState& spender) {
    auto changed = std::make_shared<TerrainState>(*state);
    if (spender.surface->nextId > state->surface->nextId) {
        auto surface = std::make_shared<Surface>(*state->surface);
        surface->nextId = spender.surface->nextId;
        changed->surface = std::move(surface);
    }
    Foliage foliage = *state->foliage;
    foliage.nextId = std::max(foliage.nextId, spender.foliage->nextId);
    for (FoliageEntry& entry : foliage.entries)
        if (const FoliageEntry* twin = spender.foliage->find(entry.id))
            entry.edits.skipIdsOf(twin->edits);
    if (foliage.nextId != state->foliage->nextId || foliage.entries != state->foliage->entries)
        changed->foliage = std::make_shared<Foliage>(std::move(foliage));
    return changed->surface != state->surface || changed->foliage != state->foliage ? changed
                                                                                    : state;
}

} // namespace

struct History::Steps {
    using State = std::shared_ptr<const TerrainState>;

    /// A state, and what it holds that its neighbour towards the present does not.
    struct Step {
        State state;
        std::size_t bytes = 0;
    };
    /// The back is next to the present.
    using Stack = std::deque<Step>;

    State present;
    std::size_t maxBytes = 0;
    Stack past{};
    Stack future{};
    std::size_t bytes = 0;

    void moveTo(State next, Stack& leftBehind) {
        leftBehind.push_back({present, unsharedBytes(*present, *next)});
        bytes += leftBehind.back().bytes;
        present = std::move(next);
    }

    void dropFarthest(Stack& stack) {
        bytes -= stack.front().bytes;
        stack.pop_front();
    }

    void keepWithinCap() {
        // No step can be reached past one that is too large, so making room for those is no use.
        for (Stack* stack : {&past, &future})
            while (!stack->empty() && stack->back().bytes > maxBytes)
                dropFarthest(*stack);
        while (bytes > maxBytes)
            dropFarthest(past.empty() ? future : past);
    }

    bool travel(Stack& towards, Stack& leftBehind, Terrain& terrain) {
        if (towards.empty())
            return false;
        const State next = std::move(towards.back().state);
        bytes -= towards.back().bytes;
        towards.pop_back();

        moveTo(withIdsSpent(next, *present), leftBehind);
        keepWithinCap();
        terrain = Internals::wrap<Terrain>(present);
        return true;
    }
};

History::History(const Terrain& start, std::size_t maxBytes)
    : steps_(std::make_unique<Steps>(Steps{Internals::of(start), maxBytes})) {}

History::History(History&&) noexcept = default;
History& History::operator=(History&&) noexcept = default;
History::~History() = default;

void History::record(const Terrain& terrain) {
    const Steps::State& state = Internals::of(terrain);
    if (state == steps_->present)
        return;
    while (!steps_->future.empty())
        steps_->dropFarthest(steps_->future);
    steps_->moveTo(state, steps_->past);
    steps_->keepWithinCap();
}

bool History::undo(Terrain& terrain) {
    record(terrain);
    return steps_->travel(steps_->past, steps_->future, terrain);
}

bool History::redo(Terrain& terrain) {
    record(terrain);
    return steps_->travel(steps_->future, steps_->past, terrain);
}

std::size_t History::undoSteps() const {
    return steps_->past.size();
}

std::size_t History::redoSteps() const {
    return steps_->future.size();
}

std::size_t History::bytes() const {
    return steps_->bytes;
}

std::size_t bytesNotShared(const Terrain& kept, const Terrain& other) {
    return kept == other ? 0 : unsharedBytes(*Internals::of(kept), *Internals::of(other));
}

} // namespace talus
