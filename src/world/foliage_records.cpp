// Between a terrain's foliage and its records.

#include "terrain/foliage_layers.h"
#include "world/records.h"

#include <unordered_set>

namespace talus {
namespace {

/// About what a single instance takes in memory if it lies far from all others.
constexpr std::uint64_t bytesForOneEdit = 1024;

Result<> checkFoliageIds(const FoliageRecord& record, const Surface& surface) {
    if (record.layers.size() > Terrain::foliageLimit)
        return damaged("it has ", record.layers.size(),
                       " foliage layers, but a terrain holds at most ", Terrain::foliageLimit);
    std::unordered_set<FoliageId> ids;
    for (const FoliageLayerRecord& one : record.layers) {
        if (static_cast<std::uint32_t>(one.id) >= record.nextId || !ids.insert(one.id).second)
            return damaged("its foliage layers' ids make no sense");
        if (one.layer.growsOn && static_cast<std::uint32_t>(*one.layer.growsOn) >= surface.nextId)
            return damaged("its foliage grows on a layer that it never had");
    }
    return {};
}

Result<FoliageEntry> entryWithoutEdits(FoliageLayerRecord& record) {
    const auto layer = std::make_shared<FoliageLayer>(std::move(record.layer));
    layer->seed = record.seed;
    for (FoliageMeshRecord& one : record.meshes) {
        if (!one.mesh)
            return damaged("its foliage lacks a mesh");
        layer->meshes.push_back({*one.mesh, std::move(one.layers), one.from, one.rounding});
    }
    return FoliageEntry{record.id, layer};
}

Result<HandEdits> restoreEdits(const FoliageLayerRecord& record, Allowance& allowance) {
    const FoliageEdits& edits = record.edits;
    TALUS_TRY(allowance.spend((edits.removed.size() + edits.placed.size()) * bytesForOneEdit));
    const std::ranges::greater_equal fails;
    if (std::ranges::adjacent_find(edits.removed, fails) != edits.removed.end() ||
        std::ranges::adjacent_find(edits.placed, fails, &PlacedInstance::id) !=
            edits.placed.end() ||
        (!edits.placed.empty() && edits.placed[0].id == InstanceId{}))
        return damaged("the ids of its foliage's single instances make no sense");
    return HandEdits::create(edits, record.seed);
}

} // namespace

FoliageRecord foliageRecordOf(const Foliage& foliage) {
    FoliageRecord record{.nextId = foliage.nextId};
    for (const FoliageEntry& entry : foliage.entries) {
        record.layers.push_back({entry.id, *entry.layer, entry.seed(), {}, entry.edits.list()});
        for (const FoliageMesh& one : entry.layer->meshes)
            record.layers.back().meshes.push_back({one.mesh, one.layers, one.from, one.rounding});
    }
    return record;
}

Result<> restoreFoliage(FoliageRecord record, TerrainState& terrain, Allowance& allowance) {
    TALUS_TRY(checkFoliageIds(record, *terrain.surface));
    const auto foliage = std::make_shared<Foliage>(Foliage{{}, record.nextId});
    terrain.foliage = foliage;
    for (FoliageLayerRecord& layer : record.layers) {
        Result<FoliageEntry> entry = entryWithoutEdits(layer);
        TALUS_TRY(entry);
        foliage->entries.push_back(*std::move(entry));
    }
    // The ids of a later placement version mean nothing here, so that is the error to give.
    TALUS_TRY(checkAllFoliage(terrain));
    for (std::size_t index = 0; index < record.layers.size(); ++index) {
        Result<HandEdits> edits = restoreEdits(record.layers[index], allowance);
        TALUS_TRY(edits);
        foliage->entries[index].edits = *std::move(edits);
    }
    return {};
}

} // namespace talus
