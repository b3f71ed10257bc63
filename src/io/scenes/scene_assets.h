#pragma once

#include "io/scenes/scene_entries.h"

#include <talus/io/world.h>

#include <map>
#include <tuple>

namespace talus::io {

/// Loads the files that a scene names, and hands out the same object for the same file. After any
/// error in the report it loads nothing more, and gives what is empty.
class SceneAssets {
public:
    SceneAssets(std::string_view scenePath, const ReadOptions& options, SceneReport& report);

    /// From here on, sets of tiles fit together as this terrain's keys and heights say.
    void followTilesOf(const HeightMapEntry& entry);

    std::optional<HeightMap> heightMap(const FileName& file, const HeightFileDesc& desc);
    std::optional<Model> model(const FileName& file, const ModelFileDesc& desc,
                               const DVec3& origin);
    Scene world(const FileName& file, Space space);
    Image image(const FileName& file);
    Mask mask(const MaskEntry& entry);
    Image controlWords(const FileName& file, IVec2 samples);

private:
    struct LoadedHeights {
        HeightFileDesc desc;
        HeightMap map;
    };

    std::string resolve(const FileName& file) const;

    /// Gives what `cache` holds for `key`, which `load` makes the first time.
    template <class Key, class Asset, class Load>
    Asset loadOnce(std::map<Key, Asset>& cache, const Key& key, int line, const Load& load);

    std::string_view scenePath_;
    ReadOptions options_;
    TileLayout hostsTiles_;
    SceneReport& report_;

    std::multimap<std::string, LoadedHeights> heightMaps_;
    std::map<std::pair<std::string, std::array<double, 4>>, std::optional<Model>> models_;
    std::map<std::string, World> worlds_;
    std::map<std::string, Image> images_;
    std::map<std::pair<std::string, std::optional<Channel>>, Mask> masks_;
    std::map<std::tuple<std::string, int, int>, Image> controlWords_;
};

} // namespace talus::io
