#include <talus/io/model_file.h>

#include "io/file_access.h"
#include "io/model_parts.h"
#include "io/shared_corners.h"

namespace talus::io {
namespace {

Result<ModelParts> readParts(const ModelSource& source) {
    const std::string ending = endingOf(source.path);
    if (ending == ".gltf" || ending == ".glb" || asText(source.content).starts_with("glTF")) {
        return readGltf(source);
    }
    if (ending == ".obj") {
        return readObj(source);
    }
    return Error{ErrorCode::Unsupported,
                 "the file's format is not supported; Talus reads .obj, .gltf and .glb meshes"};
}

/// A slot with any UVs is drawn with them, so its other faces need some too.
void chooseProjections(ModelParts& parts) {
    for (const Face& face : parts.mesh.faces) {
        if (face.uvs) {
            parts.layers[face.slot].projection = Projection::Uv;
        }
    }
    for (Face& face : parts.mesh.faces) {
        if (!face.uvs && parts.layers[face.slot].projection == Projection::Uv) {
            face.uvs = {Vec2(0), Vec2(0), Vec2(0)};
        }
    }
}

Result<ModelParts> loadParts(const Source& source, const ReadOptions& options) {
    const Result<std::vector<std::byte>> file = readFile(source, options);
    if (!file) {
        return file.error();
    }
    return readParts({source.path, *file, options});
}

Result<Model> load(const Source& source, const ModelFileDesc& desc, const ReadOptions& options) {
    if (!(desc.creaseAngle >= 0 && desc.creaseAngle <= 180)) {
        return invalid("the crease angle must be from 0 to 180 degrees, not ", desc.creaseAngle);
    }
    Result<ModelParts> parts = loadParts(source, options);
    if (!parts) {
        return parts.error();
    }
    if (parts->mesh.faces.empty()) {
        return damaged("the file has no faces");
    }
    chooseProjections(*parts);
    shareCorners(parts->mesh, desc.creaseAngle);
    const Result<TriangleMesh> mesh = TriangleMesh::create(std::move(parts->mesh), options.hooks);
    if (!mesh) {
        return mesh.error();
    }
    // A material that no terrain would take is the file's fault, and is reported as such.
    TALUS_TRY(MeshTerrain::create(*mesh, {.layers = parts->layers}));
    return Model{*mesh, std::move(parts->layers)};
}

} // namespace

bool isModelFile(std::string_view path) {
    const std::string ending = endingOf(path);
    return ending == ".obj" || ending == ".gltf" || ending == ".glb";
}

Result<Model> loadModel(const Source& source, const ModelFileDesc& desc,
                        const ReadOptions& options) {
    return inFile(source.path, load(source, desc, options));
}

} // namespace talus::io
