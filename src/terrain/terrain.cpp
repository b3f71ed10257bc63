// A terrain's place in the world, and its levels of detail.

#include "lod/viewpoint.h"
#include "terrain/foliage_layers.h"

namespace talus {
namespace {

Result<> place(TerrainState& state) {
    const Result<Placement> placement = Placement::create(state.desc.transform, state.desc.space);
    TALUS_TRY(placement);
    const bool resized = placement->horizontalScale() != state.placement.horizontalScale();
    state.placement = *placement;
    state.grid = {*placement, state.map()};
    if (!resized && state.tree.cells.x != 0)
        return {};
    TALUS_TRY(checkAllFoliage(state));
    return state.layOutQuadtree();
}

} // namespace

Result<> TerrainState::layOutQuadtree() {
    const DVec2 spacing = map().spacing * placement.horizontalScale();
    Result<Quadtree> laidOut = Quadtree::create(desc.lod, map().cells(), spacing, *hooks);
    TALUS_TRY(laidOut);
    tree = *std::move(laidOut);
    return {};
}

Result<Terrain> Terrain::create(const HeightMap& heights, const TerrainDesc& desc,
                                const Hooks& hooks) {
    const HeightMapData& map = dataOf(heights);
    auto state = std::make_shared<TerrainState>(TerrainState{
        .hooks = std::make_shared<Hooks>(hooks),
        .kernels = &chooseQueryKernels(hooks),
        .baseMap = heights,
        .heightMap = heights,
        .modifierSums = ModifierSums(map.heights.levels()),
        .desc = desc,
        .surface = std::make_shared<Surface>(Surface{.paintGrid = {map.samples(), map.samples()}}),
        .cutHoles = BitGrid(map.cells()),
        .controlHoles = BitGrid(map.cells()),
        .holes = map.voids,
    });
    TALUS_TRY(place(*state));
    return Internals::wrap<Terrain>(std::move(state));
}

Space Terrain::space() const {
    return data_->desc.space;
}

const Transform& Terrain::transform() const {
    return data_->desc.transform;
}

Result<> Terrain::setTransform(const Transform& transform) {
    if (transform == data_->desc.transform)
        return {};
    return changeState(data_, [&](TerrainState& state) {
        state.desc.transform = transform;
        return place(state);
    });
}

Box Terrain::bounds() const {
    const Interval heights = data_->map().heights.bounds();
    const DVec2 half = data_->map().extent() / 2.0;
    const Box box = data_->placement.toWorld(
        Box{{-half.x, heights.low, -half.y}, {half.x, heights.high, half.y}});
    const double displacement = data_->surface->displacement();
    return {box.low - displacement, box.high + displacement};
}

DVec3 Terrain::toGrid(const DVec3& world) const {
    return data_->grid.toGrid(world);
}

DVec3 Terrain::toWorld(const DVec3& grid) const {
    return data_->grid.toWorld(grid);
}

const LodSettings& Terrain::lod() const {
    return data_->tree.settings;
}

Result<> Terrain::setLod(const LodSettings& settings) {
    return changeState(data_, [&](TerrainState& state) {
        state.desc.lod = settings;
        return state.layOutQuadtree();
    });
}

Result<> Terrain::select(const View& view, const DVec3& origin, Selection& selection) const {
    TALUS_TRY(checkView(view, origin));
    selectPatches(data_->selectable(), view, origin, selection);
    return {};
}

} // namespace talus
