#pragma once

// What a scene file says, before any other file is opened. Lines are kept for later errors.

#include "io/scenes/scene_section.h"

#include <talus/io/height_file.h>
#include <talus/io/model_file.h>
#include <talus/terrain.h>

#include <variant>

namespace talus::io {

struct MapEntry {
    Image Material::* map = nullptr;
    FileName file{};
};

struct MaskEntry {
    FileName file{};
    std::optional<Channel> channel{};
};

struct LayerEntry {
    int line = 0;
    Layer layer{}; ///< Without its maps and masks.
    std::vector<MapEntry> maps{};
    std::optional<MaskEntry> weight{};
    std::optional<MaskEntry> mask{};
    std::optional<FileName> paint{};
};

struct NumberEntry {
    double value = 0;
    int line = 0;
};

struct ModifierEntry {
    int line = 0;
    FileName image{};
    HeightModifier modifier{}; ///< Without its image.
};

struct RoadEntry {
    int line = 0;
    Road road{};                        ///< In Space::RightHandedYUp, and without its layer.
    std::optional<std::size_t> layer{}; ///< An index into the terrain's.
};

struct MeshLayerEntry {
    int line = 0;
    std::string name{}; ///< The material that it replaces. Empty: all that no other entry names.
    MeshLayer layer{};  ///< Without its maps.
    std::vector<MapEntry> maps{};
    /// By default, these two are as in the material that it replaces.
    std::optional<bool> twoSided{};
    std::optional<float> alphaCutoff{};
};

struct MeshEntry {
    FileName mesh{};
    ModelFileDesc desc{};
    DVec3 origin{0};       ///< Added to the mesh's own.
    Transform transform{}; ///< In Space::RightHandedYUp.
    std::vector<MeshLayerEntry> layers{};
};

struct CardsEntry {
    FileName image{};
    float height = 1;
    int count = 3;
};

struct FoliageMeshEntry {
    MeshEntry model{};                  ///< It has no transform.
    std::optional<CardsEntry> cards{};  ///< In place of the model's file.
    Vec3 tint{1};                       ///< Multiplies that of each material.
    std::optional<float> alphaCutoff{}; ///< Replaces that of each material.
    float from = 0;
    std::optional<float> rounding{};
};

struct FoliageLayerEntry {
    int line = 0;
    FoliageLayer layer{}; ///< Without the next three.
    std::optional<MaskEntry> densityMap{};
    std::optional<std::size_t> growsOn{}; ///< An index into the terrain's layers.
    std::vector<FoliageMeshEntry> meshes{};
    FoliageEdits edits{};
};

struct HeightMapEntry {
    FileName heightMap{};
    HeightFileDesc heights{};
    TileLayout tiles{};
    Transform transform{}; ///< In Space::RightHandedYUp.
    LodSettings lod{};
    int lodLine = 0; ///< That of the terrain, where it has no settings of its own.

    std::vector<LayerEntry> layers{};
    std::size_t baseLayer = 0; ///< An index into them, if there are any.
    std::optional<NumberEntry> heightBlend{};
    std::optional<NumberEntry> paintDensity{};
    std::vector<FileName> blendMaps{};
    std::optional<FileName> controlMap{};
    std::optional<IVec2> controlMapSize{};
    std::optional<FileName> colorMap{};
    std::optional<FileName> holes{};

    std::vector<ModifierEntry> modifiers{};
    std::vector<RoadEntry> roads{};
    std::vector<FoliageLayerEntry> foliage{};
};

/// All the terrains of a saved world.
struct WorldEntry {
    FileName world{};
    Transform transform{}; ///< In Space::RightHandedYUp. It moves the world as a whole.
};

using TerrainEntry = std::variant<HeightMapEntry, MeshEntry, WorldEntry>;

/// The entries mean nothing if `report` holds an error afterwards.
std::vector<TerrainEntry> readTerrainEntries(const TomlValue& root, SceneReport& report);

} // namespace talus::io
