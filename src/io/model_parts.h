#pragma once

// What the readers of mesh files have in common. Their errors do not name the mesh file.

#include "io/file_access.h"

#include <talus/io/model_file.h>

#include <cmath>

namespace talus::io {

struct ModelParts {
    /// Its faces have smoothing keys (see shared_corners.h) for normal indices, and no tangents.
    TriangleMeshDesc mesh{.slots = {}};
    std::vector<MeshLayer> layers{}; ///< By slot. Their projections are not chosen yet.

    /// The first position also sets the mesh's origin, along each axis where it is remote.
    void addPosition(const DVec3& position) {
        constexpr double remote = 32768;
        constexpr double step = 1024;
        for (int axis = 0; mesh.positions.empty() && axis < 3; ++axis) {
            if (std::isfinite(position[axis]) && std::abs(position[axis]) > remote) {
                mesh.origin[axis] = std::round(position[axis] / step) * step;
            }
        }
        mesh.positions.emplace_back(position - mesh.origin);
    }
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

} // namespace talus::io
