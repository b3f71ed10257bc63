#pragma once

#include "io/scenes/writer/scene_folder.h"
#include "io/scenes/writer/toml_text.h"

#include <talus/sources.h>

namespace talus::io {

/// Makes a scene file's text, one terrain after another, and writes the files that it names. The
/// terrains outlive it. docs/files.md describes each key.
class SceneWriter {
public:
    explicit SceneWriter(SceneFolder& folder) : folder_(folder) {}

    void add(const Terrain& terrain);
    void add(const MeshTerrain& terrain);

    const std::string& text() const { return toml_.text(); }

private:
    struct WrittenHeights {
        SceneFolder::Path path{};
        bool isFloat = false;
    };
    struct WrittenMesh {
        SceneFolder::Path path{};
        std::vector<std::string> materials{}; ///< By slot. Empty for one that no face has.
    };

    void startTerrain();
    void addName(const std::string& name, std::string_view owner);
    void addTransform(const Transform& transform, Space space);
    SceneFolder::Path writeDecoded(std::string_view role, const PackedSlice& slice);
    void addMaterial(const Material& material);
    void addTiling(const Tiling& tiling, const Tiling& usual);

    WrittenHeights writeHeights(const HeightMap& map);
    void addHeights(const HeightMap& map);
    void addMaps(const TerrainSources& sources);
    void addLod(const LodSettings& lod);
    void addLayer(const Layer& layer, std::size_t index, const TerrainSources& sources);
    void addRule(const std::string& key, const std::optional<Rule>& rule,
                 std::optional<float> usualSoftness);
    void addModifier(const HeightModifier& modifier);
    void addRoad(const Road& road, const Terrain& terrain);
    /// Names one of the terrain's layers. Returns whether it has that layer.
    bool addLayerChoice(LayerId id, const Terrain& terrain);

    void addFoliage(const Terrain& terrain, std::size_t index);
    void addGrowth(const FoliageLayer& layer, const Terrain& terrain, std::size_t index);
    /// `table` is the dotted name of the one that is open.
    void addFoliageMesh(const FoliageMesh& mesh, const std::string& table);

    /// Gives the names of its materials in the file.
    std::span<const std::string> addMesh(const TriangleMesh& mesh);
    void addMeshLayers(std::string_view header, std::span<const std::string> materials,
                       std::span<const MeshLayer> layers);
    WrittenMesh writeMesh(const TriangleMesh& mesh);
    std::vector<std::string> nameMaterials(const TriangleMeshDesc& mesh);

    template <class... Parts>
    void lose(const Parts&... parts) const {
        folder_.lose("terrain ", terrain_, ": ", parts...);
    }

    SceneFolder& folder_;
    TomlText toml_;
    int terrain_ = -1; ///< The one that is being written, counted from 0.
    std::map<const void*, WrittenHeights> heights_;
    std::map<const void*, WrittenMesh> meshes_;
    std::map<const void*, SceneFolder::Path> slices_;
};

} // namespace talus::io
