#pragma once

// The fields of each record, in the order in which the file has them. That order, and the numbers
// of the choices, are the format: a later version adds sections, and changes nothing here.

#include "terrain/terrain_state.h"
#include "world/allowance.h"
#include "world/assets.h"

namespace talus {

template <class Id>
concept IsId =
    std::is_same_v<Id, LayerId> || std::is_same_v<Id, FoliageId> || std::is_same_v<Id, InstanceId>;

template <class Archive, IsId Id>
void fields(Archive& archive, Id& id) {
    auto number = static_cast<std::underlying_type_t<Id>>(id);
    archive(number);
    if constexpr (Archive::reads)
        id = Id{number};
}

void fields(auto& archive, Tag& tag) {
    std::vector<std::pair<std::string, std::string>> values(tag.values.begin(), tag.values.end());
    archive(tag.name, tag.author, tag.version, values);
    if constexpr (std::remove_reference_t<decltype(archive)>::reads)
        tag.values = {values.begin(), values.end()};
}

void fields(auto& archive, Transform& transform) {
    Rotation& turn = transform.rotation;
    archive(transform.position, turn.x, turn.y, turn.z, turn.w, transform.scale);
}

void fields(auto& archive, LodSettings& lod) {
    archive(lod.resolution, lod.rootGridSize, lod.levels, lod.ranges, lod.nodeBudget);
}

void fields(auto& archive, Material& material) {
    archive(material.color, material.tint, material.normal);
    archive.choice(material.normalConvention, NormalConvention::DirectX);
    archive(material.normalStrength, material.roughness, material.roughnessFactor,
            material.metallic, material.metallicFactor, material.occlusion,
            material.occlusionStrength, material.height, material.heightStrength,
            material.displacement, material.packedColor, material.packedNormal,
            material.packedFinish);
}

void fields(auto& archive, Tiling& tiling) {
    archive.choice(tiling.axis, Axis::PositiveX);
    archive(tiling.scale, tiling.offset, tiling.rotation, tiling.repeats, tiling.triplanar,
            tiling.distanceTiling, tiling.noTile);
    archive.choice(tiling.filter, Filter::Nearest);
    archive.choice(tiling.wrap, Wrap::Clamp);
}

void fields(auto& archive, Rule& rule) {
    archive(rule.low, rule.high, rule.softness);
}

void fields(auto& archive, SurfaceLayer& entry) {
    Layer layer = entry.layer ? *entry.layer : Layer();
    archive(entry.id, layer.name, layer.userValue, layer.material, layer.tiling, layer.weight,
            layer.mask, layer.slope, layer.altitude, entry.paint, entry.brushed);
    if constexpr (std::remove_reference_t<decltype(archive)>::reads)
        entry.layer = std::make_shared<Layer>(std::move(layer));
}

void fields(auto& archive, Surface& surface) {
    archive(surface.layers, surface.nextId, surface.base, surface.spareChannels, surface.controlMap,
            surface.controlIds, surface.controlIsMixed, surface.paintDensity,
            surface.paintGrid.levels.size, surface.heightBlend);
}

void fields(auto& archive, ColorMap& colors) {
    archive(colors.channels);
}

void fields(auto& archive, HeightModifier& modifier) {
    archive(modifier.image, modifier.position, modifier.scale);
}

void fields(auto& archive, RoadPoint& point) {
    archive(point.position, point.banking);
}

void fields(auto& archive, Road& road) {
    archive(road.points, road.width, road.falloff, road.layer);
}

void fields(auto& archive, HeightMapData& map) {
    archive(map.heights, map.spacing, map.range.low, map.range.high, map.relief, map.missing,
            map.voids);
}

void fields(auto& archive, Face& face) {
    archive(face.vertices, face.normals, face.tangents, face.slot, face.uvs);
}

void fields(auto& archive, TriangleMeshDesc& mesh) {
    archive(mesh.positions, mesh.faces, mesh.normalCount, mesh.tangentCount, mesh.slotNames,
            mesh.tag, mesh.origin);
}

void fields(auto& archive, MeshLayer& layer) {
    archive(layer.material, layer.tiling);
    archive.choice(layer.projection, Projection::Uv);
    archive(layer.twoSided, layer.alphaCutoff, layer.userValue);
}

void fields(auto& archive, Range& range) {
    archive(range.low, range.high);
}

void fields(auto& archive, PlacedInstance& instance) {
    archive(instance.id, instance.place, instance.yaw, instance.scale);
}

struct FoliageMeshRecord {
    std::optional<TriangleMesh> mesh{};
    std::vector<MeshLayer> layers{};
    float from = 0;
    float rounding = 0;
};

void fields(auto& archive, FoliageMeshRecord& record) {
    assetField(archive, &Assets::meshes, record.mesh);
    archive(record.layers, record.from, record.rounding);
}

struct FoliageLayerRecord {
    FoliageId id{};
    FoliageLayer layer{}; ///< Its seed and its meshes are not used.
    std::uint32_t seed = 0;
    std::vector<FoliageMeshRecord> meshes{};
    FoliageEdits edits{};
};

void fields(auto& archive, FoliageLayerRecord& record) {
    FoliageLayer& layer = record.layer;
    archive(record.id, layer.name, layer.userValue, layer.placementVersion, record.seed,
            layer.density, layer.densityMap, layer.growsOn, layer.slope, layer.altitude,
            layer.roadClearance);
    archive(layer.scale, layer.yawJitter, layer.tiltJitter, layer.alignment, layer.offset);
    archive(layer.drawn, record.meshes, layer.drawDistance, layer.minDistance, layer.castsShadows,
            layer.sway, layer.tintJitter);
    archive(record.edits.removed, record.edits.placed, record.edits.everPlaced);
}

struct FoliageRecord {
    std::vector<FoliageLayerRecord> layers{};
    std::uint32_t nextId = 0;
};

FoliageRecord foliageRecordOf(const Foliage& foliage);
/// Checks all of it, and gives it to a terrain that has all else.
Result<> restoreFoliage(FoliageRecord record, TerrainState& terrain, Allowance& allowance);

/// One terrain of either kind. The fields of the other kind are not stored.
struct TerrainRecord {
    TerrainKind kind = TerrainKind::HeightMap;
    Space space = Space::RightHandedYUp;
    Transform transform{};

    SharedHeights samples{};
    SharedHeights ground{}; ///< With modifiers and roads, so that opening need not work those out.
    LodSettings lod{};
    Surface surface{};
    std::optional<ColorMap> colors{};
    BitGrid cutHoles{};
    BitGrid controlHoles{};
    BitGrid holes{}; ///< All of them, so that opening need not unite them.
    std::vector<HeightModifier> modifiers{};
    std::vector<Road> roads{};
    FoliageRecord foliage{};

    std::optional<TriangleMesh> mesh{};
    std::vector<MeshLayer> meshLayers{};
};

void fields(auto& archive, TerrainRecord& terrain) {
    archive.choice(terrain.kind, TerrainKind::Mesh);
    archive.choice(terrain.space, Space::LeftHandedZUp);
    archive(terrain.transform);
    if (terrain.kind == TerrainKind::Mesh) {
        assetField(archive, &Assets::meshes, terrain.mesh);
        archive(terrain.meshLayers);
    } else {
        archive(terrain.samples, terrain.ground, terrain.lod, terrain.surface, terrain.colors,
                terrain.cutHoles, terrain.controlHoles, terrain.holes, terrain.modifiers,
                terrain.roads, terrain.foliage.layers, terrain.foliage.nextId);
    }
}

struct ImageRecord {
    ImageDesc desc{};
    FramePlace pixels{};
};

void fields(auto& archive, ImageRecord& image) {
    archive(image.desc.size, image.desc.channels);
    archive.choice(image.desc.type, SampleType::Float32);
    archive(image.pixels);
}

struct SliceRecord {
    PackedSliceDesc desc{};
    std::vector<FramePlace> mipLevels{};
};

void fields(auto& archive, SliceRecord& slice) {
    archive.choice(slice.desc.kind, SliceKind::Finish);
    archive.choice(slice.desc.compression, Compression::Bc7);
    archive(slice.desc.size, slice.desc.hasAlpha, slice.desc.mean, slice.mipLevels);
}

/// What a file of differences was made from.
struct BaseRecord {
    std::uint64_t id = 0;
    Assets::Counts counts{}; ///< The file's own assets are numbered after so many of that world's.
};

void fields(auto& archive, BaseRecord& base) {
    archive(base.id, base.counts);
}

/// The sections TERR and HMAP, the second without the height maps that `assets` had before.
struct Description {
    Bytes terrains;
    Bytes heightMaps;
};

/// Adds to `assets` what the world has and they lack.
Result<Description> describeWorld(const WorldContent& world, Assets& assets);

/// Checks all of it, and takes it to `space`.
Result<> addTerrain(TerrainRecord record, Space space, const Hooks& hooks, Allowance& allowance,
                    WorldContent& world);
Result<> checkHeightMap(const HeightMapData& map);

} // namespace talus
