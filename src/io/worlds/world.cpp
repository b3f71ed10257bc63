#include <talus/io/world.h>

#include "io/file_access.h"
#include "io/output_file.h"
#include "io/worlds/zstd_codec.h"

namespace talus::io {
namespace {

Result<WorldInput> openWorld(const Source& source, const ReadOptions& options) {
    const Result<Codec> codec = zstdCodec();
    TALUS_TRY(codec);
    const Result<OpenFile> file = openSource(source, options);
    TALUS_TRY(file);
    return WorldInput{std::string(source.path), file->size, file->read, *codec};
}

WorldContent contentOf(const Scene& scene, const Tag& tag, std::uint64_t id = 0) {
    return {scene.terrains, scene.meshTerrains, scene.order, tag, id};
}

Result<World> readWorldFile(const Source& source, const WorldContent* base,
                            const SceneOptions& options) {
    const ReadOptions& read = options.read;
    const Result<WorldInput> input = openWorld(source, read);
    TALUS_TRY(input);
    Result<WorldContent> content =
        readWorld(*input, base,
                  {options.space, source.content ? std::nullopt : read.streamer, read.hooks,
                   read.limits.pixels, read.limits.bytes, read.limits.triangles});
    TALUS_TRY(content);
    return World{
        {std::move(content->terrains), std::move(content->meshTerrains), std::move(content->order)},
        std::move(content->tag),
        content->id};
}

/// What is not a world, or not there, is nobody's work to keep.
Result<> checkStillThere(std::string_view path, std::uint64_t id) {
    const Result<WorldInput> input = openWorld(path, {.limits = {.bytes = UINT64_MAX}});
    const Result<std::uint64_t> found = input ? readWorldId(*input) : input.error();
    if (found ? *found != id : input && found.error().code == ErrorCode::Unsupported) {
        return Error{ErrorCode::Outdated, "another program has saved this world since it was "
                                          "opened; save under another name to keep both"};
    }
    return {};
}

} // namespace

bool isWorldFile(const Source& source, const ReadOptions& options) {
    std::array<std::byte, 8> start{};
    const Result<OpenFile> file = openSource(source, options);
    return endingOf(source.path) == ".talus" ||
           (file && file->read(0, start) && startsAsWorld(start));
}

Result<World> loadWorld(const Source& source, const SceneOptions& options) {
    return inFile(source.path, readWorldFile(source, nullptr, options));
}

Result<std::uint64_t> saveWorld(std::string_view path, const Scene& scene,
                                const SaveWorldOptions& options) {
    const Result<Codec> codec = inFile(path, zstdCodec());
    TALUS_TRY(codec);
    std::uint64_t id = 0;
    const auto write = [&](OutputFile& file) -> Result<> {
        if (options.replaces) {
            TALUS_TRY(checkStillThere(path, *options.replaces));
        }
        const WorldOutput output{
            [&](std::span<const std::byte> bytes) { return file.write(bytes); }, *codec};
        const Result<std::uint64_t> written =
            writeWorld(contentOf(scene, options.tag), nullptr, output, options.hooks);
        TALUS_TRY(written);
        id = *written;
        return {};
    };
    TALUS_TRY(saveWith(path, write));
    return id;
}

Result<std::vector<std::byte>> packChanges(const Scene& scene, const World& world,
                                           const Hooks& hooks) {
    const Result<Codec> codec = zstdCodec();
    TALUS_TRY(codec);
    Bytes file;
    const auto append = [&](std::span<const std::byte> bytes) {
        file.insert(file.end(), bytes.begin(), bytes.end());
        return Result<>();
    };
    const WorldContent base = contentOf(world.scene, world.tag, world.id);
    TALUS_TRY(writeWorld(contentOf(scene, {}), &base, {append, *codec}, hooks));
    return file;
}

Result<Scene> loadChanges(const Source& changes, const World& world, const SceneOptions& options) {
    const WorldContent base = contentOf(world.scene, world.tag, world.id);
    const Result<World> changed = inFile(changes.path, readWorldFile(changes, &base, options));
    return changed ? Result(changed->scene) : changed.error();
}

} // namespace talus::io
