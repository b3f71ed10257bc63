#include "render/resident_terrain.h"

#include "render/wanted_pages.h"

namespace talus {
namespace {

// A wrong shape is worse than a blurred surface.
constexpr int shapeRank = 0;
constexpr int surfaceRank = 1;

/// Anchors lie about this many metres apart, so that the layers' records seldom change.
constexpr double anchorSpacing = 32;

template <class Source, class Fill>
PagedMap::Fill filling(Source source, Fill fill) {
    return [source = std::move(source), fill](int level, IVec2 tile, PageContent& page) {
        fill(*source, level, tile, page);
    };
}

/// Keeps the pages if the grid is the same, so that only those that differ are sent.
void refill(std::unique_ptr<PagedMap>& map, Tables& tables, Atlas& atlas, const MapGrid& grid,
            PagedMap::Fill fill) {
    if (map && map->grid() == grid)
        map->setFill(std::move(fill));
    else
        map = std::make_unique<PagedMap>(tables, atlas, grid, surfaceRank, std::move(fill));
}

std::vector<LayerLook> looksOf(const Surface& surface) {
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

ResidentHeights::ResidentHeights(GpuStore& store, const TerrainState& terrain)
    : source(&terrain.map()),
      stretch(terrain.placement.stretch()),
      heights(store.tables, store.heights, {source->samples(), source->samples()}, shapeRank,
              filling(Internals::of(terrain.heightMap), fillHeightPage)),
      normals(store.tables, store.normals, heights.grid(), surfaceRank,
              [map = source, by = stretch](int level, IVec2 tile, PageContent& page) {
                  fillNormalPage(*map, by, level, tile, page);
              }) {}

ResidentTerrain::ResidentTerrain(GpuStore& store, std::shared_ptr<ResidentHeights> heights,
                                 const std::shared_ptr<const TerrainState>& state)
    : store_(store), state_(state), heights_(std::move(heights)), layers_(store) {
    setSurface(std::make_shared<Surface>(Surface{.paintGrid = heights_->heights.grid()}));
}

Result<> ResidentTerrain::follow(const std::shared_ptr<const TerrainState>& state) {
    state_ = state;
    holes_.set(store_.tables, state->holes);

    if (std::exchange(colorMap_, state->colorMap) != state->colorMap) {
        if (colorMap_)
            refill(colors_, store_.tables, store_.colors,
                   {colorMap_->channels[0].size(), state->map().samples()},
                   filling(colorMap_, fillColorPage));
        else
            colors_ = nullptr;
    }

    const Result<> held =
        state->surface == surface_ ? Result<>() : layers_.set(looksOf(*state->surface));
    setSurface(held ? state->surface : surface_);
    return held;
}

void ResidentTerrain::setSurface(const std::shared_ptr<const Surface>& surface) {
    const DVec3 scale = state_->placement.scale;
    if (surface == surface_ && scale == paintedScale_)
        return;
    if (scale != paintedScale_ || !surface->paintsLike(*surface_)) {
        pyramid_ = std::make_shared<WeightPyramid>(Painted{*surface, *heights_->source, scale});
        // This also keeps alive the surface that the pyramid refers to.
        const auto fill = [surface, pyramid = pyramid_](int level, IVec2 tile, PageContent& page) {
            fillWeightPage(*pyramid, level, tile, page);
        };
        refill(weights_, store_.tables, store_.weights, surface->paintGrid, fill);
        weights_->setLayerOrder(surface->layers);
    }
    surface_ = surface;
    paintedScale_ = scale;
}

void ResidentTerrain::beginFrame(std::uint64_t frame, std::vector<PagedMap*>& maps) {
    for (PagedMap* map : {&heights_->heights, &heights_->normals, weights_.get(), colors_.get()})
        if (map != nullptr && map->beginFrame(frame))
            maps.push_back(map);
}

std::size_t ResidentTerrain::filterWeights(const Hooks& hooks) {
    const std::size_t cost = WeightPyramid::tilesPerStep * store_.weights.slotBytes();
    if (const std::size_t steps =
            std::min(pyramid_->stepsLeft(), store_.uploader.affordable(2 * cost))) {
        pyramid_->build(steps, hooks);
        store_.uploader.spend(steps * cost);
    }
    weights_->setFirstEstimatedLevel(pyramid_->firstUnbuiltLevel());
    return pyramid_->stepsLeft();
}

void ResidentTerrain::select(const Frame& frame) {
    const Selectable terrain = state_->selectable();
    selections_.resize(std::max(selections_.size(), frame.views.size()));
    for (std::size_t view = 0; view < frame.views.size(); ++view)
        selectPatches(terrain, frame.views[view], frame.origin, selections_[view]);
}

void ResidentTerrain::wantPages(const Frame& frame) {
    const bool displaces = frame.quality == Quality::High && surface_->displacement() > 0;
    for (std::size_t view = 0; view < frame.views.size(); ++view) {
        const WantedPages wanted(*state_, selections_[view], frame.views[view], frame.origin);
        wanted.wantForVertices(heights_->heights);
        wanted.wantForPixels(heights_->normals, displaces);
        wanted.wantForPixels(*weights_, displaces);
        if (colors_)
            wanted.wantForPixels(*colors_, false);
    }
}

void ResidentTerrain::describe(const Frame& frame) {
    const HeightMapData& map = state_->map();
    const Placement& placement = state_->placement;
    const auto [sample, height] = chooseAnchor(*state_, frame.origin);
    const DVec3 anchor = map.toLocal(sample, height) * placement.scale;
    const DVec2 anchorUv = DVec2(sample) / DVec2(map.cells());
    const DVec2 extent = map.extent() * placement.horizontalScale();
    layers_.write({anchor, extent, frame.quality, frame.farColor});

    record_ = {
        .axisX = {placement.axes[0], placement.scale.x},
        .axisY = {placement.axes[1], placement.scale.y},
        .axisZ = {placement.axes[2], placement.scale.z},
        .anchor = {placement.position - frame.origin + placement.axes * anchor, height},
        .spacing = {map.spacing * placement.horizontalScale(), surface_->heightBlend, 0},
        .tables = {layers_.address(), surface_->layers.size(), holes_.address(),
                   placement.up.y != 0 ? 1 : 2},
        .heights = heights_->heights.record(anchorUv, extent),
        .normals = heights_->normals.record(anchorUv, extent),
        .weights = weights_->record(anchorUv, extent),
        .colors = colors_ ? colors_->record(anchorUv, extent) : gpu::TalusMap{},
    };
}

std::uint32_t ResidentTerrain::features() const {
    return layers_.features() | (layers_.count() > 1 ? gpu::talusPaint : 0) |
           (holes_.address() != 0 ? gpu::talusHoles : 0) | (colors_ ? gpu::talusColorMap : 0);
}

bool ResidentTerrain::isDrawable() const {
    return heights_->heights.isDrawable() && heights_->normals.isDrawable() &&
           weights_->isDrawable() && (!colors_ || colors_->isDrawable());
}

} // namespace talus
