// Two slots, of which the editor writes the one that no reader is in. It is a simple form of
// Ramalhete and Correia, "Left-Right: a concurrency control technique with wait-free population
// oblivious reads", 2015. std::atomic<std::shared_ptr> would take a lock.

#include <talus/snapshots.h>

#include <array>
#include <atomic>
#include <thread>

namespace talus {

struct Snapshots::Slots {
    std::array<Terrain, 2> terrains;
    std::array<std::atomic<unsigned>, 2> readers{};
    std::atomic<std::size_t> current = 0;

    explicit Slots(const Terrain& first) : terrains{first, first} {}
};

Snapshots::Snapshots(const Terrain& first) : slots_(std::make_unique<Slots>(first)) {}

Snapshots::~Snapshots() = default;

void Snapshots::publish(const Terrain& terrain) {
    const std::size_t spare = 1 - slots_->current;
    while (slots_->readers[spare] != 0)
        std::this_thread::yield();
    slots_->terrains[spare] = terrain;
    slots_->current = spare;
}

Terrain Snapshots::latest() const {
    for (;;) {
        const std::size_t slot = slots_->current;
        ++slots_->readers[slot];
        // If it is still the current one, the editor will see this reader before it writes there.
        if (slots_->current == slot) {
            Terrain terrain = slots_->terrains[slot];
            --slots_->readers[slot];
            return terrain;
        }
        --slots_->readers[slot];
    }
}

} // namespace talus
