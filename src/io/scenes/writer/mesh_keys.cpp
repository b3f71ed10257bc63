// The keys of a mesh, as a terrain or as foliage. Its .glb holds only the geometry.

#include "base/internals.h"
#include "io/models/mesh_export_formats.h"
#include "io/models/mesh_export_placed.h"
#include "io/scenes/writer/scene_writer.h"
#include "io/text_file.h"

#include <set>

namespace talus::io {

void SceneWriter::add(const MeshTerrain& terrain) {
    startTerrain();
    const std::span<const std::string> materials = addMesh(terrain.mesh());
    addTransform(terrain.transform(), terrain.space());
    addMeshLayers("[[terrain.layer]]", materials, terrain.layers());
}

std::span<const std::string> SceneWriter::addMesh(const TriangleMesh& mesh) {
    const auto [written, isNew] = meshes_.try_emplace(Internals::of(mesh).get());
    if (isNew) {
        written->second = writeMesh(mesh);
    }
    toml_.set("mesh", written->second.path);
    toml_.set("mesh_origin", mesh.desc().origin, DVec3(0));
    return written->second.materials;
}

void SceneWriter::addMeshLayers(std::string_view header, std::span<const std::string> materials,
                                std::span<const MeshLayer> layers) {
    for (std::size_t slot = 0; slot < materials.size(); ++slot) {
        if (materials[slot].empty()) {
            continue;
        }
        MeshLayer layer = slot < layers.size() ? layers[slot] : MeshLayer{};
        if (std::exchange(layer.tiling.repeats, std::nullopt)) {
            lose("the uv repeats of slot ", slot, ", which a mesh does not use, are left out");
        }
        toml_.table(header);
        toml_.set("name", materials[slot]);
        toml_.set("user_value", layer.userValue, 0);
        addMaterial(layer.material);
        toml_.choose("projection", layer.projection, projectionNames);
        addTiling(layer.tiling, MeshLayer{}.tiling);
        toml_.set("two_sided", layer.twoSided, false);
        toml_.set("alpha_cutoff", layer.alphaCutoff, 0);
    }
}

/// A scene finds a material by its name, so each needs one of its own.
std::vector<std::string> SceneWriter::nameMaterials(const TriangleMeshDesc& mesh) {
    std::vector<bool> isUsed(mesh.slotNames.size());
    for (const Face& face : mesh.faces) {
        isUsed[face.slot] = true;
    }
    std::vector<std::string> names(mesh.slotNames.size());
    std::set<std::string> taken{""};
    for (std::size_t slot = 0; slot < names.size(); ++slot) {
        if (!isUsed[slot]) {
            lose("slot ", slot, " has no faces, and is left out with its layer");
            continue;
        }
        std::string& name = names[slot] = markingBadUtf8(mesh.slotNames[slot]);
        while (!taken.insert(name).second) {
            name = sentence(name.empty() ? "material" : name, " ", slot);
        }
        if (name != mesh.slotNames[slot]) {
            lose("slot ", slot, " needs a name of its own, and gets ", toToml(name));
        }
    }
    return names;
}

SceneWriter::WrittenMesh SceneWriter::writeMesh(const TriangleMesh& mesh) {
    TriangleMeshDesc desc = mesh.desc();
    const auto partOf = [](const Face& face) { return std::pair(face.slot, face.uvs.has_value()); };
    if (!std::ranges::is_sorted(desc.faces, {}, partOf)) {
        lose("the order of the mesh's faces is not kept: they are sorted by slot");
    }
    WrittenMesh written{.materials = nameMaterials(desc)};
    desc.slotNames = written.materials;
    desc.origin = DVec3(0); // A key keeps it, and the positions keep their bits.

    const Result<TriangleMesh> renamed = TriangleMesh::create(std::move(desc), folder_.hooks());
    const Result<MeshTerrain> placed = renamed ? MeshTerrain::create(*renamed) : renamed.error();
    const Result<std::string> file =
        placed ? encodeGlb({&*placed, 1}, mesh.desc().tag) : placed.error();
    if (!folder_.check(file)) {
        return written;
    }
    std::size_t vertices = 0;
    for (const PlacedMesh::Part& part : place(*placed).parts) {
        vertices += part.vertices.size();
    }
    if (const std::size_t given = mesh.desc().positions.size(); vertices != given) {
        lose("the mesh keeps its shape, but its ", given, " vertices become ", vertices,
             ": one for each normal, UV and slot at a position");
    }
    written.path = folder_.add("mesh", ".glb", std::as_bytes(std::span(*file)));
    return written;
}

} // namespace talus::io
