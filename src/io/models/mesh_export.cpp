#include "io/file_access.h"
#include "io/models/mesh_export_formats.h"

#include <talus/io/model_file.h>

namespace talus::io {

Result<> checkModelEnding(std::string_view path) {
    const std::string ending = endingOf(path);
    if (ending == ".obj" || ending == ".glb") {
        return {};
    }
    const std::string kind = ending.empty() ? "a file with no ending" : ending;
    return inFile(
        path, {ErrorCode::Unsupported, "writing " + kind + " is not supported; use .obj or .glb"});
}

Result<> saveModel(std::string_view path, std::span<const MeshTerrain> terrains, const Tag& tag) {
    if (const Result<> checked = checkModelEnding(path); !checked) {
        return checked.error();
    }
    if (terrains.empty()) {
        return inFile(path, {ErrorCode::InvalidArgument, "there are no triangles to write"});
    }
    const auto encode = endingOf(path) == ".obj" ? encodeObj : encodeGlb;
    const Result<std::string> content = encode(terrains, tag);
    if (!content) {
        return inFile(path, content.error());
    }
    return saveFile(path, std::as_bytes(std::span(*content)));
}

} // namespace talus::io
