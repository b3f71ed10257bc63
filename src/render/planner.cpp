// One frame, from the host's terrains and views to uploads and draws.

#include "lod/viewpoint.h"
#include "render/draw_lists.h"
#include "render/draw_uniforms.h"
#include "render/foliage/foliage_loader.h"
#include "render/page_budget.h"
#include "render/page_loader.h"
#include "render/readback.h"
#include "render/shading.h"

#include <bit>
#include <chrono>

namespace talus {
namespace {

Result<> checkFrame(const Frame& frame) {
    if (!isFinite(frame.origin))
        return invalid("the render origin must be finite");
    for (const View& view : frame.views)
        TALUS_TRY(checkView(view, frame.origin));
    if (!isFinite(frame.wind.velocity) || !std::isfinite(frame.wind.seconds))
        return invalid("the wind's velocity and its clock must be finite");
    return checkLighting(frame.lighting);
}

using Residents = std::vector<std::unique_ptr<ResidentTerrain>>;

template <class Fits>
Residents::iterator findResident(Residents& residents, const Fits& fits) {
    return std::ranges::find_if(residents, [&](const auto& it) { return it && fits(*it); });
}

/// The one that can follow `state`. Of several copies, the nearest: its motion is this one's.
Residents::iterator findFollower(Residents& residents, const TerrainState& state) {
    const auto distance = [&](const std::unique_ptr<ResidentTerrain>& it) {
        return it && it->canFollow(state)
                   ? glm::distance(it->state().placement.position, state.placement.position)
                   : std::numeric_limits<double>::infinity();
    };
    const auto nearest = std::ranges::min_element(residents, {}, distance);
    return nearest != residents.end() && std::isfinite(distance(*nearest)) ? nearest
                                                                           : residents.end();
}

} // namespace

class Planner::Implementation {
public:
    Implementation(Backend& backend, const RendererSettings& settings, Hooks hooks)
        : hooks_(std::move(hooks)),
          store_(backend, settings),
          pageBudget_(store_, settings.pageBudget) {}

    Result<> upload(const Frame& frame) {
        Result<> planned = plan(frame);
        wishes_.submit();
        if (planned && statistics.pendingUploads > 0 && !store_.uploader.hasSpent())
            planned = wishes_.checkNotStarved();
        // Only now, as the ground is not starved by what foliage waits for.
        if (lastUpload_ == Upload::Drawable)
            statistics.pendingUploads += foliage_.pending();
        store_.uploader.transfers().endFrame();
        return planned;
    }

    Result<> checkUploaded() const {
        if (lastUpload_ == Upload::None)
            return invalid("nothing can be drawn or read until a frame has been uploaded");
        if (lastUpload_ == Upload::Failed)
            return invalid("nothing can be drawn or read, as the last upload failed");
        return {};
    }

    Result<> readBack(Readback readback, const StartCopy& startCopy) {
        TALUS_TRY(checkUploaded());
        TALUS_TRY(checkTerrainIndex(readback.terrain));
        const TerrainState& terrain = terrains_[readback.terrain]->state();
        return readbacks_.start(terrain, std::move(readback), startCopy);
    }

    Result<std::size_t> applyReadbacks(std::span<Terrain> terrains) {
        return readbacks_.apply(terrains);
    }

    Result<DrawList> draws(std::size_t view, Show show, Faces faces) {
        TALUS_TRY(checkViewIndex(view));
        return draws_.of(view, show, faces);
    }

    Result<ShaderLod> shaderLod(std::size_t view, std::size_t terrain) const {
        TALUS_TRY(checkViewIndex(view));
        TALUS_TRY(checkTerrainIndex(terrain));
        return std::bit_cast<ShaderLod>(describeLod(*terrains_[terrain], view));
    }

    std::vector<Shading> shadings(Show show, Faces faces) const {
        return shadingsToCompile(draws_.shadings(), show, faces);
    }

    MemoryUse memory() const {
        MemoryUse use = store_.uploader.memory();
        use.foliage = std::min(foliage_.resident() * sizeof(gpu::TalusPlant), use.tables);
        use.tables -= use.foliage;
        return use;
    }

    FrameStatistics statistics;

private:
    enum class Upload { None, Failed, Drawable };

    Result<> plan(const Frame& frame) {
        lastUpload_ = Upload::Failed;
        statistics = {};
        TALUS_TRY(checkFrame(frame));
        store_.uploader.beginFrame(frame.uploadBudget);

        FirstError shortfall;
        matchTerrains(frame.terrains);
        for (std::size_t index = 0; index < terrains_.size(); ++index)
            shortfall.note(terrains_[index]->follow(Internals::of(frame.terrains[index])));
        shortfall.note(meshes_.follow(frame.meshTerrains));
        select(frame);
        shortfall.note(loadPages(frame));
        shortfall.note(loadFoliage(frame));
        for (SliceArray& slices : store_.slices) {
            shortfall.note(slices.update(hooks_));
            statistics.pendingUploads += slices.pending();
        }

        describeTerrains(frame);
        meshes_.describe(frame);
        TALUS_TRY(store_.tables.flush(store_.uploader));
        TALUS_TRY(draws_.build(frame, terrains_, meshes_));
        TALUS_TRY(store_.uploader.fillEmptyBindings());

        shortfall.note(draws_.missing().failure.result);
        statistics.pendingUploads += draws_.missing().count;
        statistics.views = draws_.statistics();
        statistics.uploadedBytes = store_.uploader.uploadedBytes();
        lastUpload_ = Upload::Drawable;
        return shortfall.result;
    }

    Result<> checkViewIndex(std::size_t view) const {
        TALUS_TRY(checkUploaded());
        if (view >= statistics.views.size())
            return invalid("there is no view ", view, ": the frame has ", statistics.views.size());
        return {};
    }

    Result<> checkTerrainIndex(std::size_t terrain) const {
        if (terrain >= terrains_.size())
            return invalid("there is no terrain ", terrain, ": the frame has ", terrains_.size());
        return {};
    }

    /// Puts a resident terrain with the right heights at the index of each of the frame's, and
    /// drops the rest.
    void matchTerrains(std::span<const Terrain> terrains) {
        const auto stateAt = [&](std::size_t index) {
            return Internals::of(terrains[index]).get();
        };
        Residents spare;
        for (std::size_t index = 0; index < terrains_.size(); ++index)
            if (index >= terrains.size() || &terrains_[index]->state() != stateAt(index))
                spare.push_back(std::move(terrains_[index]));
        terrains_.resize(terrains.size());

        // Those that have not changed choose first, or an edited copy would take their pages.
        for (const bool unchanged : {true, false})
            for (std::size_t index = 0; index < terrains.size(); ++index) {
                if (terrains_[index])
                    continue;
                const auto isSame = [&](auto& it) { return &it.state() == stateAt(index); };
                const auto found =
                    unchanged ? findResident(spare, isSame) : findFollower(spare, *stateAt(index));
                if (found != spare.end())
                    terrains_[index] = std::move(*found);
            }

        for (std::size_t index = 0; index < terrains.size(); ++index)
            if (!terrains_[index] || !terrains_[index]->heights()->suits(*stateAt(index)))
                provideHeights(terrains_[index], Internals::of(terrains[index]), spare);
    }

    /// Makes the resident if there is none. Its heights are shared if any suit, and else start from
    /// those of another moment of the same terrain.
    void provideHeights(std::unique_ptr<ResidentTerrain>& resident,
                        const std::shared_ptr<const TerrainState>& state, Residents& spare) {
        const auto find = [&](const auto& fits) -> const ResidentTerrain* {
            for (Residents* list : {&terrains_, &spare})
                if (const auto found = findResident(*list, fits); found != list->end())
                    return found->get();
            return nullptr;
        };
        const ResidentTerrain* twin = find([&](auto& it) { return it.heights()->suits(*state); });
        if (!resident) {
            const ResidentTerrain* kin =
                twin != nullptr ? twin : find([&](auto& it) { return it.canFollow(*state); });
            resident = std::make_unique<ResidentTerrain>(
                store_,
                kin != nullptr ? kin->heights() : std::make_shared<ResidentHeights>(store_, *state),
                state);
        }
        if (twin != nullptr)
            resident->shareHeights(*twin);
        else
            resident->followHeights(*state);
    }

    void select(const Frame& frame) {
        using Clock = std::chrono::steady_clock;
        const Clock::time_point start = Clock::now();
        for (const std::unique_ptr<ResidentTerrain>& terrain : terrains_)
            statistics.pendingUploads += terrain->select(frame, wishes_) ? 0 : 1;
        statistics.selectSeconds = std::chrono::duration<double>(Clock::now() - start).count();
    }

    /// Wants the pages of the finest picture that the budget holds.
    Result<> wantPages(const Frame& frame) {
        // By then only the coarsest page of each map is wanted.
        constexpr float mostCoarsening = 0x1p20f;
        float& coarsening = statistics.coarsening;
        for (;; coarsening *= coarsening < 16 ? 1.25f : 2.0f) {
            ++frameCount_;
            maps_.clear();
            for (const std::unique_ptr<ResidentTerrain>& terrain : terrains_) {
                terrain->beginFrame(frameCount_, maps_);
                terrain->wantPages(frame, coarsening);
            }
            if (coarsening >= mostCoarsening || pageBudget_.holds(maps_))
                return pageBudget_.shareOut(maps_);
        }
    }

    Result<> loadPages(const Frame& frame) {
        FirstError loaded;
        loaded.note(wantPages(frame));
        for (const std::unique_ptr<ResidentTerrain>& terrain : terrains_)
            statistics.pendingUploads += terrain->loadHoles(wishes_);

        // Edits go before all else, even before the first filtering of another terrain's weights.
        for (const PagedMap::Need need : {PagedMap::Need::Edit, PagedMap::Need::Other}) {
            for (const std::unique_ptr<ResidentTerrain>& terrain : terrains_)
                if (terrain->pyramid().wasComplete() == (need == PagedMap::Need::Edit))
                    terrain->filterWeights(wishes_, hooks_);
            loaded.note(loader_.load(need, maps_, store_.uploader, wishes_, hooks_));
            statistics.pendingUploads += loader_.pending();
        }

        for (const std::unique_ptr<ResidentTerrain>& terrain : terrains_)
            statistics.pendingUploads += terrain->pyramid().staleTiles();
        for (PagedMap* map : maps_) {
            map->endFrame();
            statistics.residentPages += map->residentPages();
        }
        return loaded.result;
    }

    Result<> loadFoliage(const Frame& frame) {
        FirstError loaded;
        for (const std::unique_ptr<ResidentTerrain>& terrain : terrains_)
            loaded.note(terrain->followFoliage(frame, plantShapes_));
        loaded.note(foliage_.load(terrains_, frame.foliageBudget, hooks_));
        statistics.generatedFoliage = foliage_.generated();
        statistics.residentFoliage = foliage_.resident();
        return loaded.result;
    }

    void describeTerrains(const Frame& frame) {
        const auto count = static_cast<int>(terrains_.size());
        if (records_.count() != count * gpu::talusTerrainTexels)
            records_ = store_.tables.allocate(count * gpu::talusTerrainTexels);
        store_.tables.write(0, gpu::Texel(count, records_.first(), 0, 0));
        int address = records_.first();
        for (std::size_t index = 0; index < terrains_.size(); ++index) {
            terrains_[index]->describe(frame, index);
            store_.tables.write(address, terrains_[index]->record());
            address += gpu::talusTerrainTexels;
        }
    }

    Hooks hooks_;
    GpuStore store_; // First, as all that follows gives its memory back to it.
    PageBudget pageBudget_;
    Residents terrains_; ///< In the frame's order.
    Tables::Block records_;
    std::vector<PagedMap*> maps_;
    PageLoader loader_;
    Wishes wishes_;
    ResidentMeshes meshes_{store_};
    PlantShapes plantShapes_;
    FoliageLoader foliage_{store_};
    DrawLists draws_{store_};
    Readbacks readbacks_{store_.uploader.transfers()};
    std::uint64_t frameCount_ = 0;
    Upload lastUpload_ = Upload::None;
};

Planner::Planner(Backend& backend, const RendererSettings& settings, const Hooks& hooks)
    : implementation_(std::make_unique<Implementation>(backend, settings, hooks)) {}

Planner::~Planner() = default;

Result<> Planner::upload(const Frame& frame) {
    return implementation_->upload(frame);
}

Result<> Planner::checkUploaded() const {
    return implementation_->checkUploaded();
}

Result<> Planner::readBack(std::size_t terrain, const MapEdit& edit, const TexelLayout& layout,
                           IVec2 size, const StartCopy& startCopy) {
    return implementation_->readBack({edit, layout, size, terrain}, startCopy);
}

Result<std::size_t> Planner::applyReadbacks(std::span<Terrain> terrains) {
    return implementation_->applyReadbacks(terrains);
}

Result<DrawList> Planner::draws(std::size_t view, Show show, Faces faces) {
    return implementation_->draws(view, show, faces);
}

std::vector<Shading> Planner::shadings(Show show, Faces faces) const {
    return implementation_->shadings(show, faces);
}

MemoryUse Planner::memory() const {
    return implementation_->memory();
}

Result<ShaderLod> Planner::shaderLod(std::size_t view, std::size_t terrain) const {
    return implementation_->shaderLod(view, terrain);
}

const FrameStatistics& Planner::statistics() const {
    return implementation_->statistics;
}

} // namespace talus
