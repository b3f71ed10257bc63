#include "render/foliage/foliage_loader.h"

namespace talus {
namespace {

/// After all that the ground wishes for.
constexpr float foliageDueIn = 20;

/// Cells beyond these are not asked about. So few tiles are wished for at a time, and none for
/// longer than it takes to read them.
constexpr std::size_t mostWaitingCells = 32;

/// The places that a cell tries take time, even where none is taken.
std::size_t leastCostOf(const FoliageStand& stand) {
    constexpr double overhead = 32;
    const double width = stand.cells.width();
    return static_cast<std::size_t>(overhead + stand.layer().density * width * width / 2);
}

} // namespace

Result<> FoliageLoader::load(std::span<const std::unique_ptr<ResidentTerrain>> terrains,
                             std::size_t budget, const Hooks& hooks) {
    FirstError failure;
    requests_.clear();
    generated_ = resident_ = pending_ = 0;
    for (const std::unique_ptr<ResidentTerrain>& terrain : terrains) {
        for (FoliageStand& stand : terrain->foliage().stands()) {
            for (const FoliageStand::Look& look : stand.looks) {
                failure.note(look.shape->send(store_));
                pending_ += look.shape->isSent() ? 0 : 1;
            }
            for (FoliageCell* cell : stand.cells.missing())
                requests_.push_back({&terrain->state(), &stand, cell, requests_.size()});
        }
    }
    std::ranges::sort(requests_, {},
                      [](const Request& it) { return std::pair(it.cell->distance, it.rank); });
    failure.note(growCells(budget, hooks));

    for (const std::unique_ptr<ResidentTerrain>& terrain : terrains)
        for (const FoliageStand& stand : terrain->foliage().stands())
            stand.cells.forEachCell([&](const FoliageCell& cell) {
                resident_ += static_cast<std::size_t>(cell.plants.records.count());
            });
    return failure.result;
}

Result<> FoliageLoader::growCells(std::size_t budget, const Hooks& hooks) {
    // The ground cannot be drawn without its part of the tables.
    const std::size_t room = Tables::capacity(store_.uploader.limits()) / 8 * 7;
    bool isFull = false;
    std::size_t spent = 0;
    std::size_t waiting = 0;
    std::size_t done = 0;
    for (const Request& request : requests_) {
        const std::size_t cost = leastCostOf(*request.stand);
        if ((spent > 0 && spent + cost > budget) || waiting == mostWaitingCells)
            break;
        if (!grow(request)) {
            spent += cost;
            ++waiting;
            continue;
        }
        std::optional<PackedPlants> plants = packer_.store(store_.tables, room);
        if (!plants) {
            isFull = true;
            break;
        }
        request.cell->plants = *std::move(plants);
        request.cell->isCurrent = true;
        spent += std::max(cost, packer_.count());
        generated_ += packer_.count();
        ++done;
    }

    wishes_.submit();
    const bool isStarved = done == 0 && waiting > 0 && !wishes_.checkNotStarved();
    if (!std::exchange(wasStarved_, isStarved) && isStarved)
        warn(hooks, "some foliage is left out, as the memory budget has no room for its tiles");
    if (isFull)
        return overLimit("the foliage in range has more instances than the device can hold, which "
                         "is about ",
                         room);
    pending_ += isStarved ? 0 : requests_.size() - done;
    return {};
}

bool FoliageLoader::grow(const Request& request) {
    const CellGrid& cells = request.stand->cells;
    const FlatBox box = cells.boxOf(request.cell->position);
    packer_.begin(box.low, cells.width());
    Fetcher fetcher(wishes_, foliageDueIn);
    Grower(request.terrain->soil(), request.stand->entry)
        .grow(box, fetcher, [&](std::span<const Plant> plants) { packer_.add(plants); });
    return !fetcher.awaitsAny();
}

} // namespace talus
