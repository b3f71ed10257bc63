#pragma once

// What the readers of mesh files have in common. Their errors do not name the mesh file.

#include "base/services.h"
#include "io/file_access.h"

#include <talus/io/model_file.h>

#include <algorithm>
#include <cmath>

namespace talus::io {

struct ModelParts {
    /// Its faces have smoothing keys (see shared_corners.h) for normal indices, and no tangents.
    TriangleMeshDesc mesh{.slotNames = {}};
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

/// Counts what a model will hold, before memory is taken for it.
class ModelSize {
public:
    /// Whatever the host allows, corners are counted in 32 bits.
    explicit ModelSize(const Limits& limits)
        : most_(std::min(limits.triangles, std::uint64_t{1} << 29U)) {}

    Result<> addTriangles(std::uint64_t count) {
        return add(triangles_, count, most_, " triangles (Limits::triangles)");
    }
    Result<> addVertices(std::uint64_t count) {
        return add(vertices_, count, 3 * most_, " vertices (three times Limits::triangles)");
    }

    std::uint64_t triangles() const { return triangles_; }
    std::uint64_t vertices() const { return vertices_; }

private:
    static Result<> add(std::uint64_t& total, std::uint64_t count, std::uint64_t most,
                        const char* what) {
        if (count > most - total) {
            return overLimit("the model has more than the limit of ", most, what);
        }
        total += count;
        return {};
    }

    std::uint64_t most_;
    std::uint64_t triangles_ = 0;
    std::uint64_t vertices_ = 0;
};

/// The file that is being read.
struct ModelSource {
    std::string_view path;
    std::span<const std::byte> content;
    const ReadOptions& options;

    void warn(const std::string& message) const {
        if (options.hooks.log) {
            options.hooks.log(LogLevel::Warning, inFile(path, Error{.message = message}).message);
        }
    }

    Result<> report(std::size_t done, std::size_t total) const {
        return reportProgress(options.hooks, "Reading a mesh",
                              static_cast<float>(done) / static_cast<float>(total));
    }
};

Result<ModelParts> readObj(const ModelSource& source);
Result<ModelParts> readGltf(const ModelSource& source);

/// From a JSON object with the keys name, author, version and values.
Result<Tag> parseTag(std::string_view json, const Limits& limits);

} // namespace talus::io
