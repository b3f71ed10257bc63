// A terrain's list of foliage layers, and their single instances.

#include "terrain/foliage_layers.h"

namespace talus {
namespace {

Result<> checkFoliageIndex(const TerrainState& state, std::size_t index) {
    if (index >= state.foliage->entries.size())
        return invalid("there is no foliage layer ", index, ": the terrain has ",
                       state.foliage->entries.size(), ", counted from 0");
    return {};
}

/// Far from the numbers that people type.
std::uint32_t unusedSeed(const Foliage& foliage) {
    std::uint32_t seed = 2'000'000'000 + foliage.nextId;
    while (std::ranges::find(foliage.entries, seed, &FoliageEntry::seed) != foliage.entries.end())
        ++seed;
    return seed;
}

/// Gives the entry, which may have none yet, a checked copy of `layer`.
Result<> assignFoliage(FoliageEntry& entry, FoliageLayer layer, const TerrainState& state) {
    const FoliageLayer* old = entry.layer.get();
    layer.seed = layer.seed.value_or(old != nullptr ? entry.seed() : unusedSeed(*state.foliage));
    TALUS_TRY(checkFoliage(layer, 2.0 * state.soil().box().high));
    if (layer.growsOn && (old == nullptr || old->growsOn != layer.growsOn))
        TALUS_TRY(state.surface->indexOf(*layer.growsOn));
    if (old != nullptr && old->seed != layer.seed)
        entry.edits.forgetRemovals();
    if (old == nullptr || *old != layer)
        entry.layer = std::make_shared<FoliageLayer>(std::move(layer));
    return {};
}

template <class Change>
Result<> editFoliage(std::shared_ptr<const TerrainState>& state, FoliageId id,
                     const Change& change) {
    return editState(state,
                     [&](TerrainState& changed) { return changed.changeFoliage(id, change); });
}

template <class Change>
Result<> changeFoliageList(std::shared_ptr<const TerrainState>& state, const Change& change) {
    return changeState(state, [&](TerrainState& changed) {
        const auto foliage = std::make_shared<Foliage>(*changed.foliage);
        changed.foliage = foliage;
        return change(*foliage);
    });
}

} // namespace

Result<> checkAllFoliage(const TerrainState& state) {
    const DVec2 extent = 2.0 * state.soil().box().high;
    const std::vector<FoliageEntry>& entries = state.foliage->entries;
    for (std::size_t index = 0; index < entries.size(); ++index)
        if (const Result<> checked = checkFoliage(*entries[index].layer, extent); !checked)
            return Error{checked.error().code,
                         sentence("foliage layer ", index, ": ", checked.error().message)};
    return {};
}

std::size_t Terrain::foliageCount() const {
    return data_->foliage->entries.size();
}

const FoliageLayer& Terrain::foliage(std::size_t index) const {
    assert(index < foliageCount());
    return *data_->foliage->entries[index].layer;
}

FoliageId Terrain::foliageId(std::size_t index) const {
    assert(index < foliageCount());
    return data_->foliage->entries[index].id;
}

std::optional<std::size_t> Terrain::findFoliage(FoliageId id) const {
    const Result<std::size_t> index = data_->foliage->indexOf(id);
    return index ? std::optional(*index) : std::nullopt;
}

Result<FoliageId> Terrain::addFoliage(const FoliageLayer& layer) {
    if (foliageCount() == foliageLimit)
        return overLimit("a terrain holds at most ", foliageLimit, " foliage layers");
    FoliageEntry entry{.id = FoliageId{data_->foliage->nextId}, .layer = nullptr};
    TALUS_TRY(assignFoliage(entry, layer, *data_));
    TALUS_TRY(changeFoliageList(data_, [&](Foliage& foliage) {
        foliage.entries.push_back(entry);
        ++foliage.nextId;
        return Result<>();
    }));
    return entry.id;
}

Result<> Terrain::setFoliage(std::size_t index, const FoliageLayer& layer) {
    TALUS_TRY(checkFoliageIndex(*data_, index));
    return editFoliage(data_, foliageId(index),
                       [&](FoliageEntry& entry) { return assignFoliage(entry, layer, *data_); });
}

Result<> Terrain::removeFoliage(std::size_t index) {
    TALUS_TRY(checkFoliageIndex(*data_, index));
    return changeFoliageList(data_, [&](Foliage& foliage) {
        foliage.entries.erase(foliage.entries.begin() + static_cast<std::ptrdiff_t>(index));
        return Result<>();
    });
}

Result<InstanceId> Terrain::placeInstance(FoliageId layer, const DVec3& point, float yaw,
                                          float scale) {
    const DVec3 local = data_->placement.toLocal(point);
    const DVec2 place(local.x, local.z);
    if (!glm::all(glm::lessThanEqual(glm::abs(place), data_->map().extent() / 2.0)))
        return invalid("an instance must be placed within the map");
    const auto ownYaw =
        static_cast<float>(std::fmod(yaw - data_->placement.heading(space()), 360.0));
    Result<InstanceId> placed = InstanceId{};
    TALUS_TRY(editFoliage(data_, layer, [&](FoliageEntry& entry) {
        placed = entry.edits.place({.place = place, .yaw = ownYaw, .scale = scale});
        return placed ? Result<>() : placed.error();
    }));
    return placed;
}

Result<> Terrain::removeInstance(FoliageId layer, InstanceId instance) {
    return editFoliage(data_, layer, [&](FoliageEntry& entry) {
        return entry.edits.remove(instance, entry.seed());
    });
}

Result<FoliageEdits> Terrain::foliageEdits(FoliageId layer) const {
    const Result<std::size_t> index = data_->foliage->indexOf(layer);
    TALUS_TRY(index);
    return data_->foliage->entries[*index].edits.list();
}

Result<> Terrain::setFoliageEdits(FoliageId layer, const FoliageEdits& edits) {
    return editFoliage(data_, layer, [&](FoliageEntry& entry) -> Result<> {
        Result<HandEdits> made = HandEdits::create(edits, entry.seed());
        TALUS_TRY(made);
        entry.edits = *std::move(made);
        return {};
    });
}

} // namespace talus
