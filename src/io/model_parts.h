#pragma once

// What the readers of mesh files have in common. Their errors do not name the mesh file.

#include "base/errors.h"

#include <talus/io/model_file.h>

namespace talus::io {

struct ModelParts {
    /// Its faces have smoothing keys (see shared_corners.h) for normal indices, and no tangents.
    TriangleMeshDesc mesh{.slots = {}};
    std::vector<MeshLayer> layers{}; ///< By slot. Their projections are not chosen yet.
};

/// The file that is being read.
struct ModelSource {
    std::string_view path;
    std::span<const std::byte> content;
    const ReadOptions& options;

    void warn(const std::string& message) const {
        if (options.hooks.log) {
            options.hooks.log(LogLevel::Warning, sentence(path, ": ", message));
        }
    }
};

Result<ModelParts> readObj(const ModelSource& source);
Result<ModelParts> readGltf(const ModelSource& source);

/// From a JSON object with the keys name, author, version and values.
Result<Tag> parseTag(std::string_view json);

template <class... Parts>
Error damaged(const Parts&... parts) {
    return {ErrorCode::DamagedData, sentence(parts...)};
}

} // namespace talus::io
