// Loads whatever libFuzzer makes up, and checks that what loads can be used. See run.sh.

#include "bundle.h"

#include <talus/io/height_file.h>
#include <talus/io/image_file.h>
#include <talus/io/model_file.h>
#include <talus/io/scene.h>
#include <talus/query.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace talus::test {
namespace {

void require(bool holds, const char* what) {
    if (!holds) {
        std::fprintf(stderr, "It is not true that %s.\n", what);
        std::abort();
    }
}

template <class T>
bool loaded(const Result<T>& result) {
    require(result || !result.error().message.empty(), "an error has a message");
    return static_cast<bool>(result);
}

bool isFinite(const DVec3& v) {
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

template <class AnyTerrain>
void probe(const AnyTerrain& terrain) {
    const Box box = terrain.bounds();
    require(isFinite(box.low) && isFinite(box.high), "the bounds are finite");
    const Ground ground = groundAt(terrain, box.low / 2.0 + box.high / 2.0);
    require(!ground || isFinite(ground.position), "the ground is at a finite place");
    const Hit hit = raycast(terrain, {box.high, box.low - box.high});
    require(!hit || isFinite(hit.position), "a hit is at a finite place");
}

void tryScene(std::string_view path, const io::ReadOptions& options) {
    if (const Result<io::Scene> scene = io::loadScene(path, {.read = options}); loaded(scene)) {
        for (const Terrain& terrain : scene->terrains) {
            probe(terrain);
            terrain.dominantLayerAt(terrain.transform().position);
        }
        std::ranges::for_each(scene->meshTerrains, probe<MeshTerrain>);
    }
}

void tryModel(std::string_view path, const io::ReadOptions& options) {
    if (const Result<io::Model> model = io::loadModel(path, {}, options); loaded(model)) {
        require(model->mesh.desc().faces.size() <= options.limits.triangles,
                "a model is within the limit");
        const Result<MeshTerrain> terrain =
            MeshTerrain::create(model->mesh, {.layers = model->layers});
        require(loaded(terrain), "a model makes a terrain");
        probe(*terrain);
    }
}

void tryGrid(std::string_view path, const io::ReadOptions& options) {
    const Result<Image> image = io::loadImage(path, options);
    if (loaded(image)) {
        require(image->pixels().size() <= options.limits.bytes, "an image is within the limit");
        image->pixel(image->size() - 1);
    }
    io::HeightFileDesc desc;
    if (image && image->desc().channels == 4) {
        desc.encoding = io::HeightEncoding::Terrarium;
    }
    if (const Result<HeightMap> map = io::loadHeightMap(path, desc, options); loaded(map)) {
        if (const Result<Terrain> terrain = Terrain::create(*map); loaded(terrain)) {
            probe(*terrain);
        }
    }
}

io::ReadOptions serving(const std::vector<BundledFile>& files) {
    io::ReadOptions options{
        .limits = {.pixels = 1U << 16U, .bytes = 1U << 20U, .triangles = 1U << 12U, .nesting = 16}};
    options.hooks.log = [](LogLevel, std::string_view) {};
    options.hooks.progress = [](std::string_view, float fraction) {
        require(fraction >= 0 && fraction <= 1, "progress is from 0 to 1");
        return true;
    };
    options.openFile = [&files](std::string_view path) -> Result<io::OpenFile> {
        const auto file = std::ranges::find(files, path, &BundledFile::path);
        if (file == files.end()) {
            return Error{ErrorCode::FileAccess, "not in the bundle"};
        }
        const std::span<const std::byte> content = std::as_bytes(std::span(file->content));
        return io::OpenFile::holding({content.begin(), content.end()});
    };
    return options;
}

/// Keeps a run to its formats: TALUS_FUZZ_ENDINGS is a list such as " .gltf .glb ", or is not set.
bool isWanted(std::string_view path) {
    static const char* const endings = std::getenv("TALUS_FUZZ_ENDINGS"); // NOLINT(*-mt-unsafe)
    const std::string ending(path.substr(std::min(path.rfind('.'), path.size())));
    return endings == nullptr ||
           std::string_view(endings).find(" " + ending + " ") != std::string_view::npos;
}

/// False for an input that is not worth keeping.
bool tryBundle(std::string_view bundle) {
    const std::vector<BundledFile> files = filesOfBundle(bundle);
    const std::string_view path = files.front().path;
    if (!isWanted(path)) {
        return false;
    }
    const io::ReadOptions options = serving(files);
    const auto tryFile = path.ends_with(".toml")          ? tryScene
                         : io::isModelFile(path, options) ? tryModel
                                                          : tryGrid;
    tryFile(path, options);
    return true;
}

} // namespace
} // namespace talus::test

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    return talus::test::tryBundle({reinterpret_cast<const char*>(data), size}) ? 0 : -1;
}
