#include <talus/io/model_file.h>

#include "io/file_access.h"
#include "io/models/model_parts.h"
#include "io/models/shared_corners.h"

namespace talus::io {
namespace {

constexpr std::size_t gltfSignatureBytes = 256;

/// Binary, or a JSON object whose first key is one of glTF's. A brace alone may be a RAW sample.
bool startsAsGltf(std::string_view file) {
    constexpr std::string_view keys[] = {
        "accessors",      "animations", "asset",      "buffers",
        "bufferViews",    "cameras",    "extensions", "extensionsRequired",
        "extensionsUsed", "extras",     "images",     "materials",
        "meshes",         "nodes",      "samplers",   "scene",
        "scenes",         "skins",      "textures"};
    std::string start(withoutByteOrderMark(file).substr(0, gltfSignatureBytes));
    std::erase_if(start, [](char letter) {
        return std::string_view(" \t\r\n").find(letter) != std::string_view::npos;
    });
    return file.starts_with("glTF") || std::ranges::any_of(keys, [&](std::string_view key) {
               return start.starts_with("{" + inQuotes(key) + ":");
           });
}

Result<ModelParts> readParts(const ModelSource& source) {
    const std::string ending = endingOf(source.path);
    if (ending == ".gltf" || ending == ".glb" || startsAsGltf(asText(source.content))) {
        return readGltf(source);
    }
    if (ending == ".obj" || source.path.empty()) { // It has no signature.
        return readObj(source);
    }
    return unsupported(
        "the file's format is not supported; Talus reads .obj, .gltf and .glb meshes");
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
    TALUS_TRY(file);
    const ModelSource model{source.path, *file, options};
    TALUS_TRY(model.report(0, 1));
    Result<ModelParts> parts = readParts(model);
    TALUS_TRY(parts ? model.report(1, 1) : Result<>());
    return parts;
}

Result<Model> load(const Source& source, const ModelFileDesc& desc, const ReadOptions& options) {
    if (!(desc.creaseAngle >= 0 && desc.creaseAngle <= 180)) {
        return invalid("the crease angle must be from 0 to 180 degrees, not ", desc.creaseAngle);
    }
    Result<ModelParts> parts = loadParts(source, options);
    TALUS_TRY(parts);
    if (parts->mesh.faces.empty()) {
        return damaged("the file has no faces");
    }
    chooseProjections(*parts);
    shareCorners(parts->mesh, desc.creaseAngle);
    const Result<TriangleMesh> mesh = TriangleMesh::create(std::move(parts->mesh), options.hooks);
    TALUS_TRY(mesh);
    // A material that no terrain would take is the file's fault, and is reported as such.
    TALUS_TRY(MeshTerrain::create(*mesh, {.layers = parts->layers}));
    return Model{*mesh, std::move(parts->layers)};
}

} // namespace

bool isModelFile(const Source& source, const ReadOptions& options) {
    const std::string ending = endingOf(source.path);
    if (ending == ".obj" || ending == ".gltf" || ending == ".glb") {
        return true;
    }
    const Result<OpenFile> file = openSource(source, options);
    std::vector<std::byte> start(
        std::min<std::uint64_t>(file ? file->size : 0, gltfSignatureBytes));
    return file && file->read(0, start) && startsAsGltf(asText(start));
}

Result<Model> loadModel(const Source& source, const ModelFileDesc& desc,
                        const ReadOptions& options) {
    return inFile(source.path, load(source, desc, options));
}

} // namespace talus::io
