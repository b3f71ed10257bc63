#pragma once

#include "files.h"
#include "support/every_feature.h"
#include "support/streamed.h"

#include <talus/io/world.h>

namespace talus::test {

inline io::SceneOptions streamingWith(std::size_t budget = 8 * mebibyte) {
    return {.read = {.streamer = unwrap(Streamer::create(budget))}};
}

inline io::Scene sceneOf(const Terrain& terrain) {
    return {.terrains = {terrain}, .order = {TerrainKind::HeightMap}};
}

/// It has branches under its root.
inline Terrain wideTerraces(IVec2 size = {700, 200}) {
    return unwrap(
        Terrain::create(unwrap(HeightMap::create(makeImage<std::uint16_t>(size, terraces)))));
}

class Worlds : public ::testing::Test {
protected:
    Bytes bytesOf(const io::Scene& scene) const {
        unwrap(io::saveWorld(folder.path("bytes.talus"), scene));
        Bytes bytes = contentOf(folder.path("bytes.talus"));
        std::filesystem::remove(folder.path("bytes.talus"));
        return bytes;
    }

    io::World reopened(const io::Scene& scene, const io::SceneOptions& options = {}) const {
        unwrap(io::saveWorld(path, scene));
        return unwrap(io::loadWorld(path, options));
    }

    Folder folder;
    std::string path = folder.path("wörld.talus");
};

} // namespace talus::test
