#pragma once

#include <talus/foliage.h>
#include <talus/height_map.h>
#include <talus/hit.h>
#include <talus/layer.h>
#include <talus/lod.h>
#include <talus/modifier.h>
#include <talus/packing_check.h>
#include <talus/paint.h>
#include <talus/road.h>
#include <talus/space.h>
#include <talus/view.h>

#include <span>

namespace talus {

struct TerrainDesc {
    Space space = Space::RightHandedYUp;
    Transform transform{};
    LodSettings lod{};
};

struct TerrainState;

/// A height map placed in the world, with its layers, paint, holes and foliage.
///
/// The layers' weights sum to 1. They start as layer 0 alone, or from one of: the layers' weight
/// maps, blend maps, a control map. Then, in order, each layer with a mask or a rule covers what
/// came before by their product.
///
/// Its heights are its samples, plus its modifiers, levelled by its roads. An edit costs what its
/// area costs, and all that asks or draws afterwards sees it. brush.h has the brushes.
///
/// A terrain is a value. A copy shares all the data and costs a pointer, and changing one never
/// changes another. A call that fails changes nothing.
///
/// Threads: any number may use the const functions of one Terrain object at once, but none while
/// another changes that object. Copies are independent, so readers keep one; see snapshots.h.
class Terrain {
public:
    /// The terrain and its copies keep `hooks`, and use them for every edit.
    TALUS_API static Result<Terrain> create(const HeightMap& heights, const TerrainDesc& desc = {},
                                            const Hooks& hooks = {});

    /// Whether both are copies of one moment of one terrain. It compares no content.
    bool operator==(const Terrain&) const = default;

    TALUS_API Space space() const;

    /// The reference lasts until the terrain is changed or destroyed.
    TALUS_API const Transform& transform() const;
    TALUS_API Result<> setTransform(const Transform& transform);

    /// Holds the whole surface, in the world.
    TALUS_API Box bounds() const;

    /// Between the world and (column, local height, row), where samples lie at whole columns and
    /// rows. Both also hold outside the map.
    TALUS_API DVec3 toGrid(const DVec3& world) const;
    TALUS_API DVec3 toWorld(const DVec3& grid) const;

    /// @name Heights
    /// References last until the terrain is changed.
    /// @{

    /// The ground as it is now, with modifiers and roads.
    TALUS_API const HeightMap& heightMap() const;
    /// The samples alone, as they were given and then sculpted.
    TALUS_API const HeightMap& baseHeightMap() const;

    /// Replaces the samples, their count and their spacing. Modifiers keep their columns and rows,
    /// and roads their metres. Paint and holes stay, stretched over the new map.
    TALUS_API Result<> setHeightMap(const HeightMap& heights);

    /// Sets a rectangle of those samples to local metres, given row by row. Where the value is NaN,
    /// or the sample is outside or missing, nothing happens.
    TALUS_API Result<> writeHeights(const Rect& samples, std::span<const float> heights);

    /// @}
    /// @name Modifiers
    /// @{

    TALUS_API Result<ModifierId> addModifier(const HeightModifier& modifier);
    /// Moves it, rescales it or gives it another image.
    TALUS_API Result<> setModifier(const ModifierId& id, const HeightModifier& modifier);
    TALUS_API Result<> removeModifier(const ModifierId& id);

    /// Nothing if this terrain does not have it.
    TALUS_API std::optional<HeightModifier> modifier(const ModifierId& id) const;
    /// In the order in which they were added.
    TALUS_API std::vector<ModifierId> modifiers() const;

    /// @}
    /// @name Roads
    /// They level the samples and the modifiers together, and a later road levels an earlier one.
    /// @{

    TALUS_API Result<RoadId> addRoad(const Road& road);
    TALUS_API Result<> setRoad(const RoadId& id, const Road& road);
    TALUS_API Result<> removeRoad(const RoadId& id);

    /// Nothing if this terrain does not have it.
    TALUS_API std::optional<Road> road(const RoadId& id) const;
    /// In the order in which they were added.
    TALUS_API std::vector<RoadId> roads() const;

    /// @}
    /// @name Level of detail
    /// @{

    /// The settings in use, after rounding and widening. They last until the terrain is changed.
    TALUS_API const LodSettings& lod() const;
    TALUS_API Result<> setLod(const LodSettings& settings);

    /// Finds what `view` draws. Renderers call this themselves. `origin` is the render origin.
    TALUS_API Result<> select(const View& view, const DVec3& origin, Selection& selection) const;

    /// @}
    /// @name What the ground is made of
    /// For heights and rays, see query.h.
    /// @{

    /// Each layer's weight before height blending, where groundAt finds the ground. `weights` must
    /// have exactly layerCount() places, which only an assert checks. Without a Hit, all are 0.
    TALUS_API QueryStatus weightsAt(const DVec3& point, std::span<float> weights,
                                    Loading loading = Loading::Never) const;

    /// The heaviest of those weights.
    TALUS_API DominantLayer dominantLayerAt(const DVec3& point,
                                            Loading loading = Loading::Never) const;
    /// The same where a ray or a sphere has hit this terrain. One that has not gives its status.
    TALUS_API DominantLayer dominantLayerOf(const Hit& hit, Loading loading = Loading::Never) const;

    /// @}
    /// @name Layers
    /// A terrain with no layers is drawn white. Paint stays with its layer wherever that moves.
    /// So does layer 0's share of what no other claims, until blend maps are set or it is removed.
    /// @{

    static constexpr std::size_t layerLimit = 65535;

    TALUS_API std::size_t layerCount() const;
    /// `index` is below layerCount(). The reference lasts until the terrain is changed.
    TALUS_API const Layer& layer(std::size_t index) const;
    TALUS_API LayerId layerId(std::size_t index) const;
    /// Its present index, if it still exists.
    TALUS_API std::optional<std::size_t> findLayer(LayerId id) const;

    TALUS_API Result<LayerId> addLayer(const Layer& layer);
    TALUS_API Result<LayerId> insertLayer(std::size_t index, const Layer& layer);
    /// `to` is the index that it has afterwards.
    TALUS_API Result<> moveLayer(std::size_t from, std::size_t to);
    TALUS_API Result<> removeLayer(std::size_t index);

    /// These three first add white layers, as many as it takes for `index` to exist.
    TALUS_API Result<> setLayer(std::size_t index, const Layer& layer);
    TALUS_API Result<> setLayerMaterial(std::size_t index, const Material& material);
    /// The image also takes the place of a packed colour slice.
    TALUS_API Result<> setLayerColor(std::size_t index, const Image& color);

    /// From 0, where layers blend by weight alone, to 1, where the highest takes nearly all.
    TALUS_API float heightBlend() const;
    TALUS_API Result<> setHeightBlend(float sharpness);

    /// @}
    /// @name Paint
    /// @{

    /// Red, green and blue of map k weight the layers now at 3k + 1 to 3k + 3, or the first to be
    /// appended there. An empty span removes them.
    TALUS_API Result<> setBlendMaps(std::span<const Image> maps);

    /// Takes control words as UInt32, or in their float form. They may weight only layers that
    /// exist. The hole bit at (c, r) opens cell (c, r). An empty image removes the map.
    TALUS_API Result<> setControlMap(const Image& words);
    /// The words as they were given, as UInt32. It copies them all.
    TALUS_API Result<Image> controlMap() const;

    /// The grid on which weights are worked out: by default the finest source's, where rules count
    /// as a source with the height map's size, and brushed paint as one with the grid it is on.
    TALUS_API IVec2 paintSize() const;
    /// Sets that grid, in texels per metre before scaling. 0 restores the default.
    TALUS_API Result<> setPaintDensity(double texelsPerMeter);

    /// Between the world and that grid's texels, whose centres are whole numbers. Both also hold
    /// outside the map. The point of a texel lies at a local height of 0.
    TALUS_API DVec2 toPaintTexel(const DVec3& world) const;
    TALUS_API DVec3 fromPaintTexel(const DVec2& texel) const;

    /// A layer's finished weights in a rectangle of texels, row by row. Those outside are 0.
    TALUS_API Result<> readWeights(LayerId layer, const Rect& texels,
                                   std::span<float> weights) const;

    /// The same for its brushed paint, which covers all else: with p that of each layer and w the
    /// weight under it, the result is p + (1 - sum of p) * w.
    TALUS_API Result<> readPaint(LayerId layer, const Rect& texels, std::span<float> paint) const;
    /// Takes values from 0 to 1. Where the sum would pass 1, the other layers' paint makes room.
    TALUS_API Result<> writePaint(LayerId layer, const Rect& texels, std::span<const float> paint);

    /// The finished weights, rules included, in a form that can be given to a terrain again.
    TALUS_API Result<ExportedPaint> exportPaint(PaintForm form) const;

    /// An image of any size that is stretched once over the terrain and multiplies its colour. It
    /// is sRGB, or linear if it holds floats. An empty image removes it.
    TALUS_API Result<> setColorMap(const Image& image);

    /// @}
    /// @name Holes
    /// @{

    /// Replaces the holes that were set or cut: a texel per cell, and below half is a hole. With
    /// the height map's size, the last row and column are unused; any other size is stretched.
    TALUS_API Result<> setHoles(const Mask& solid);

    /// Cells outside the map are ignored.
    TALUS_API Result<> cutHoles(const Rect& cells);
    /// Likewise. Missing samples stay holes.
    TALUS_API Result<> closeHoles(const Rect& cells);

    /// On a streamed map it waits for what it needs, and gives false if that fails. heightAt need
    /// not wait, and can say NotLoaded.
    TALUS_API bool isHole(IVec2 cell) const;

    /// @}
    /// @name Foliage
    /// @{

    static constexpr std::size_t foliageLimit = 4096;

    TALUS_API std::size_t foliageCount() const;
    /// `index` is below foliageCount(). The reference lasts until the terrain is changed.
    TALUS_API const FoliageLayer& foliage(std::size_t index) const;
    TALUS_API FoliageId foliageId(std::size_t index) const;
    /// Its present index, if it still exists.
    TALUS_API std::optional<std::size_t> findFoliage(FoliageId id) const;

    TALUS_API Result<FoliageId> addFoliage(const FoliageLayer& layer);
    /// Single instances stay placed. They also stay removed, unless the seed changes.
    TALUS_API Result<> setFoliage(std::size_t index, const FoliageLayer& layer);
    TALUS_API Result<> removeFoliage(std::size_t index);

    /// Stands one where a brush at `point` would have its centre. `yaw` is as in FoliageInstance.
    TALUS_API Result<InstanceId> placeInstance(FoliageId layer, const DVec3& point, float yaw = 0,
                                               float scale = 1);
    /// Takes one away for good, whether it grew or was placed.
    TALUS_API Result<> removeInstance(FoliageId layer, InstanceId instance);

    TALUS_API Result<FoliageEdits> foliageEdits(FoliageId layer) const;
    /// Replaces them all, in any order. A placed instance with no id gets one.
    TALUS_API Result<> setFoliageEdits(FoliageId layer, const FoliageEdits& edits);

    /// @}

private:
    friend struct Internals;
    Terrain() = default;
    std::shared_ptr<const TerrainState> data_;
};

} // namespace talus
