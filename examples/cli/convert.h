#pragma once

// The kinds of file that `talus convert` writes. Each has its own flags.

#include "program/input.h"

#include <talus/bake.h>

namespace talus::examples {

/// For models and worlds. `given` stays empty if none of its flags is given.
void addTagOptions(Command& command, std::optional<Tag>& given);

/// `given`, and for what that leaves empty, the input's own tag.
Tag tagFor(const std::optional<Tag>& given, const OpenInput& input);

/// What is empty was not given.
struct ModelOptions {
    std::optional<double> maxError{};
    std::optional<int> chunkCells{};
    std::optional<BakedUvs> uvs{};

    bool anyGiven() const { return maxError || chunkCells || uvs; }
};

void addModelOptions(Command& command, ModelOptions& options);
void writeModel(const io::Scene& scene, const std::string& path, const ModelOptions& options,
                const Tag& tag);

struct WorldOptions {
    bool compress = false;
    Tag tag{};
    bool replacesInput = false;
};

void writeWorld(OpenInput input, const std::string& path, const WorldOptions& options,
                const Hooks& hooks);

/// For heights and baked maps. What is empty was not given.
struct GridOptions {
    std::optional<std::size_t> terrain{};
    std::optional<IVec2> size{};
    std::optional<BakedMap> map{};
    std::optional<NormalConvention> normalConvention{};

    bool anyGiven() const { return terrain || size || map || normalConvention; }
};

void addGridOptions(Command& command, GridOptions& options);
void writeGrid(const io::Scene& scene, const std::string& path, const GridOptions& options,
               const Hooks& hooks);

} // namespace talus::examples
