#include "render/resident_terrain.h"

#include "cache/tile_cache.h"
#include "render/wanted_pages.h"

#include <glm/matrix.hpp>

namespace talus {
namespace {

/// Anchors lie about this many metres apart, so that the layers' records seldom change.
constexpr double anchorSpacing = 32;

std::vector<LayerLook> looksOfSurface(const Surface& surface) {
    std::vector<LayerLook> looks(surface.layers.size());
    std::ranges::transform(surface.layers, looks.begin(),
                           [&](const SurfaceLayer& entry) { return LayerLook{entry.layer}; });
    return looks;
}

/// A sample and a local height near `origin`.
std::pair<IVec2, float> chooseAnchor(const TerrainState& terrain, const DVec3& origin) {
    const HeightMapData& map = terrain.map();
    const DVec3& scale = terrain.placement.scale;
    const DVec3 local = terrain.placement.toLocal(origin);
    const DVec2 stride =
        glm::ceil(anchorSpacing / (map.spacing * terrain.placement.horizontalScale()));
    const DVec2 sample = glm::round(map.toGrid(local) / stride) * stride;
    const double height =
        std::clamp<double>(local.y, map.heights.bounds().low, map.heights.bounds().high);
    return {
        glm::clamp(sample, DVec2(0), DVec2(map.cells())),
        static_cast<float>(std::round(height * scale.y / anchorSpacing) * anchorSpacing / scale.y)};
}

} // namespace

ResidentTerrain::ResidentTerrain(GpuStore& store, std::shared_ptr<ResidentHeights> heights,
                                 const std::shared_ptr<const TerrainState>& state)
    : store_(store),
      state_(state),
      heights_(std::move(heights)),
      surface_(std::make_shared<Surface>(Surface{.paintGrid = state->surface->paintGrid})),
      layers_(store) {
    startWeights();
}

void ResidentTerrain::followHeights(const TerrainState& state) {
    if (heights_->suits(state))
        return;
    if (heights_->heights.grid().size() != state.map().samples()) {
        heights_ = std::make_shared<ResidentHeights>(store_, state);
        return;
    }
    if (heights_.use_count() > 1)
        heights_ = std::make_shared<ResidentHeights>(*heights_);
    heights_->follow(state);
}

Result<> ResidentTerrain::follow(const std::shared_ptr<const TerrainState>& state) {
    lastPlacement_ = state_->placement;
    if (state == state_ && state->surface == surface_) {
        redoIfRecovered();
        return {};
    }
    caches_.clear();
    state->forEachStoredMap([&](const StoredMap& map) {
        if (std::ranges::find(caches_, map.cache().get()) == caches_.end())
            caches_.push_back(map.cache().get());
    });
    const Result<> held =
        state->surface == surface_ ? Result<>() : layers_.set(looksOfSurface(*state->surface));
    const auto oldState = std::exchange(state_, state);
    const auto oldSurface = surface_;
    if (held)
        surface_ = state->surface;

    holes_.set(store_.tables, state->holes);
    followWeights(paintedBy(*oldSurface, *oldState));
    followColors(oldState->colorMap.get());
    redoIfRecovered();
    return held;
}

/// The coarsest pages and the filtered weights may have been made with stand-ins.
void ResidentTerrain::redoIfRecovered() {
    std::uint64_t recoveries = 0;
    for (const TileCache* cache : caches_)
        recoveries += cache->recoveries();
    if (std::exchange(recoveries_, recoveries) == recoveries)
        return;
    startWeights();
    foliage_.invalidateAll();
    for (PagedMap* map : {&heights_->heights, &heights_->normals, colors_.get()})
        if (map != nullptr)
            map->invalidateAll();
}

PagedMap::Source ResidentTerrain::weightSource() const {
    return {[this](int level, IVec2 tile, Fetcher& fetcher) {
                fetchWeightPage(painted(), *pyramid_, level, tile, fetcher);
            },
            [this](int level, IVec2 tile, PageContent& page) {
                fillWeightPage(painted(), *pyramid_, level, tile, page);
            }};
}

PagedMap::Source ResidentTerrain::colorSource() const {
    return {[this](int level, IVec2 tile, Fetcher& fetcher) {
                fetchColorPage(*state_->colorMap, level, tile, fetcher);
            },
            [this](int level, IVec2 tile, PageContent& page) {
                fillColorPage(*state_->colorMap, level, tile, page);
            }};
}

void ResidentTerrain::startWeights() {
    pyramid_ = std::make_unique<WeightPyramid>(painted());
    if (weights_ && weights_->grid() == surface_->paintGrid)
        weights_->invalidateAll(); // So only the pages that differ are sent.
    else
        weights_ = std::make_unique<PagedMap>(store_.tables, store_.weights, surface_->paintGrid,
                                              PagedMap::Rank::Surface, weightSource());
    weights_->setLayerOrder(surface_->layers);
    weights_->setFirstEstimatedLevel(pyramid_->firstEstimatedLevel());
}

void ResidentTerrain::followWeights(const Painted& before) {
    const WeightDifferences differences(before, painted());
    if (differences.everywhere()) {
        startWeights();
        return;
    }
    weights_->invalidate(pyramid_->follow(differences));
    if (pagesHaveWords(before) != pagesHaveWords(painted()))
        weights_->invalidateAll();
    else if (pagesHaveWords(before))
        weights_->invalidate(surface_->controlMap.differences(before.surface.controlMap));
}

void ResidentTerrain::followColors(const ColorMap* before) {
    const ColorMap* after = state_->colorMap.get();
    if (after == nullptr) {
        colors_ = nullptr;
        return;
    }
    const MapGrid grid(after->channels[0].size(), state_->map().samples());
    if (colors_ && colors_->grid() == grid)
        colors_->invalidate(changedTexels(*before, *after));
    else
        colors_ = std::make_unique<PagedMap>(store_.tables, store_.colors, grid,
                                             PagedMap::Rank::Surface, colorSource());
}

void ResidentTerrain::beginFrame(std::uint64_t frame, std::vector<PagedMap*>& maps) {
    for (PagedMap* map : {&heights_->heights, &heights_->normals, weights_.get(), colors_.get()})
        if (map != nullptr && map->beginFrame(frame))
            maps.push_back(map);
}

void ResidentTerrain::filterWeights(Wishes& wishes, const Hooks& hooks) {
    // Filtering a texel takes about as long as preparing and sending one.
    const std::size_t cost = store_.weights.slotBytes() / tileSamples;
    const std::size_t texels = store_.uploader.affordable(2 * cost);
    store_.uploader.spend(cost * pyramid_->filter(painted(), texels, hooks, &wishes));
    weights_->setFirstEstimatedLevel(pyramid_->firstEstimatedLevel());
}

bool ResidentTerrain::select(const Frame& frame, Wishes& wishes) {
    Selectable terrain = state_->selectable();
    terrain.wishes = &wishes;
    selections_.resize(std::max(selections_.size(), frame.views.size()));
    bool settled = true;
    for (std::size_t view = 0; view < frame.views.size(); ++view)
        settled =
            selectPatches(terrain, frame.views[view], frame.origin, selections_[view]) && settled;
    return settled;
}

void ResidentTerrain::wantPages(const Frame& frame, double coarsening) {
    const bool displaces = frame.quality == Quality::High && surface_->displacement() > 0;
    holes_.forgetWants();
    for (std::size_t view = 0; view < frame.views.size(); ++view) {
        const WantedPages wanted(*state_, selections_[view], frame.views[view], frame.origin,
                                 coarsening);
        wanted.wantForVertices(heights_->heights);
        if (state_->holes.stored() != nullptr)
            wanted.wantHoles(holes_);
        wanted.wantForPixels(heights_->normals, displaces);
        wanted.wantForPixels(*weights_, displaces);
        if (colors_)
            wanted.wantForPixels(*colors_, false);
    }
}

void ResidentTerrain::describe(const Frame& frame, std::size_t index) {
    const HeightMapData& map = state_->map();
    const Placement& placement = state_->placement;
    const auto [sample, height] = chooseAnchor(*state_, frame.origin);
    anchor_ = map.toLocal(sample, height) * placement.scale;
    const DVec2 anchorUv = DVec2(sample) / DVec2(map.cells());
    const DVec2 extent = map.extent() * placement.horizontalScale();
    layers_.write({anchor_, extent, frame.quality, frame.farColor});
    foliage_.describe(frame);

    record_ = {
        .axisX = {placement.axes[0], placement.scale.x},
        .axisY = {placement.axes[1], placement.scale.y},
        .axisZ = {placement.axes[2], placement.scale.z},
        .anchor = {placement.position - frame.origin + placement.axes * anchor_, height},
        .spacing = {map.spacing * placement.horizontalScale(), surface_->heightBlend, index},
        .tables = {layers_.address(), surface_->layers.size(), holes_.address(),
                   placement.up.y != 0 ? 1 : 2},
        .heights = heights_->heights.record(anchorUv, extent),
        .normals = heights_->normals.record(anchorUv, extent),
        .weights = weights_->record(anchorUv, extent),
        .colors = showsColors() ? colors_->record(anchorUv, extent) : gpu::TalusMap{},
    };
}

DMat4 ResidentTerrain::wayBack(const DVec3& origin) const {
    const DMat4 now = state_->placement.matrix(origin);
    const DMat4 before = lastPlacement_.matrix(origin);
    return before == now ? DMat4(1) : before * glm::inverse(now);
}

std::uint32_t ResidentTerrain::features() const {
    return layers_.features() | (layers_.count() > 1 ? gpu::talusPaint : 0) |
           (holes_.address() != 0 ? gpu::talusHoles : 0) | (showsColors() ? gpu::talusColorMap : 0);
}

bool ResidentTerrain::isDrawable() const {
    return heights_->heights.isDrawable() && heights_->normals.isDrawable() &&
           weights_->isDrawable();
}

} // namespace talus
