// Opens whatever libFuzzer makes up as a world. Its frames are not compressed and have no checksum,
// so that the changes get through to our own code. See run.sh.

#include "world/world_file.h"

#include <talus/talus.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

namespace talus::test {
namespace {

constexpr Codec plainCodec{
    [](std::span<const std::byte> bytes, std::size_t, std::size_t) {
        Bytes frame(bytes.size() + 1);
        std::ranges::copy(bytes, frame.begin() + 1);
        return frame;
    },
    [](std::span<const std::byte> frame, std::uint64_t limit) -> Result<Bytes> {
        if (frame.size() - 1 > limit)
            return Error{ErrorCode::DamagedData, "too long"};
        return Bytes(frame.begin() + 1, frame.end());
    }};

Image ramp(IVec2 size, SampleType type) {
    const ImageDesc desc{size, 1, type};
    Bytes pixels(desc.totalBytes());
    for (std::size_t i = 0; i < pixels.size(); i += desc.pixelBytes())
        pixels[i] = static_cast<std::byte>(i / desc.pixelBytes() % 2);
    return *Image::create(desc, pixels);
}

void addFoliage(Terrain& terrain, const Image& image) {
    const FoliageId id = *terrain.addFoliage({.density = 1,
                                              .densityMap = *Mask::create(image),
                                              .growsOn = terrain.layerId(0),
                                              .meshes = {*foliageCards(image, 1, 1)}});
    const FoliageId plain = *terrain.addFoliage({.density = 0.1f, .drawn = false});
    std::vector<FoliageInstance> grown;
    (void)scatter(terrain, plain, terrain.bounds(), grown);
    (void)terrain.removeInstance(plain, grown.at(0).id);
    (void)terrain.placeInstance(id, DVec3(0));
    (void)dab(terrain, {.radius = 2}, tool::PaintFoliage{plain, 0}, DVec3(0));
}

WorldContent smallWorld(int variant) {
    const IVec2 size = variant == 2 ? IVec2(515, 2) : IVec2(66, 3);
    Terrain terrain = *Terrain::create(
        *HeightMap::create(ramp(size, variant == 1 ? SampleType::Float32 : SampleType::UInt8)));
    const Image spot = ramp({3, 2}, SampleType::UInt16);
    const PackedSlice slice =
        *PackedSlice::create({.compression = Compression::Bc1, .size = {2, 2}}, Bytes(16));
    (void)terrain.addLayer({.material = {.packedColor = slice}});
    (void)terrain.addLayer(
        {.material = {.color = spot}, .mask = *Mask::create(spot), .slope = Rule{0, 30}});
    if (variant < 2)
        addFoliage(terrain, spot);
    if (variant == 0) {
        (void)terrain.setControlMap(ramp({2, 2}, SampleType::UInt32));
        (void)terrain.addModifier({spot});
        (void)terrain.addRoad({{{DVec3(-9, 0, 0)}, {DVec3(9, 1, 0)}}, 1, 1, terrain.layerId(1)});
    } else if (variant == 1) {
        (void)terrain.setColorMap(spot);
        (void)dab(terrain, {.radius = 2}, tool::Paint{terrain.layerId(1)}, DVec3(0));
        (void)terrain.cutHoles({{1, 1}, {2, 1}});
    }
    const TriangleMesh mesh =
        *TriangleMesh::create({{Vec3(0), Vec3(0, 0, 1), Vec3(1, 0, 0)}, {{{0, 1, 2}}}, 1, 1});
    return {{terrain}, {*MeshTerrain::create(mesh)}};
}

Result<Bytes> bytesOf(const WorldContent& world, const WorldContent* base) {
    Bytes file;
    const auto append = [&](std::span<const std::byte> bytes) {
        file.insert(file.end(), bytes.begin(), bytes.end());
        return Result<>();
    };
    TALUS_TRY(writeWorld(world, base, {append, plainCodec}, {}));
    return file;
}

void use(Terrain terrain) {
    const Box box = terrain.bounds();
    const DVec3 middle = box.low / 2.0 + box.high / 2.0;
    const TerrainSet set(terrain, Loading::Wait);
    groundAt(set, middle);
    raycast(set, {box.high, box.low - box.high});
    terrain.dominantLayerAt(middle, Loading::Wait);
    ColliderTile tile;
    (void)readColliderTile(terrain, {.side = 4}, IVec2(0), tile);
    for (std::size_t index = 0; index < terrain.foliageCount(); ++index) {
        std::vector<FoliageInstance> instances;
        const FoliageId id = terrain.foliageId(index);
        (void)scatter(terrain, id, {middle - 1.0, middle + 1.0}, instances, Loading::Wait);
        if (!instances.empty())
            (void)terrain.removeInstance(id, instances[0].id);
        (void)terrain.placeInstance(id, middle);
    }
    (void)terrain.writeHeights({IVec2(0), IVec2(1)}, std::array{1.0f});
    if (terrain.layerCount() > 0)
        (void)terrain.writePaint(terrain.layerId(0), {IVec2(0), IVec2(1)}, std::array{0.5f});
    for (const ModifierId& id : terrain.modifiers())
        (void)terrain.removeModifier(id);
}

void tryWorld(std::span<const std::byte> file) {
    static const WorldContent base = smallWorld(0);
    const WorldInput input{"world", file.size(),
                           [&](std::uint64_t offset, std::span<std::byte> into) {
                               std::ranges::copy(file.subspan(offset, into.size()), into.begin());
                               return Result<>();
                           },
                           plainCodec};
    for (int way = 0; way < 3; ++way) {
        WorldReading reading{
            .mostPixels = 1U << 16U, .mostBytes = 1U << 20U, .mostTriangles = 1U << 12U};
        if (way == 1)
            reading.streamer = *Streamer::create(Streamer::smallestBudget);
        const Result<WorldContent> world = readWorld(input, way == 2 ? &base : nullptr, reading);
        if (!world)
            continue;
        std::ranges::for_each(world->terrains, use);
        // What has been read whole must be fit to be written, unless that would take long.
        const auto isSmall = [](const Terrain& it) { return it.heightMap().samples().x < 100; };
        if (way == 0 && std::ranges::all_of(world->terrains, isSmall) && !bytesOf(*world, nullptr))
            std::abort();
    }
}

void writeSeeds(const std::string& folder) {
    const WorldContent base = smallWorld(0);
    WorldContent played = base;
    (void)dab(played.terrains[0], {.radius = 2}, tool::Raise{1}, DVec3(0));
    (void)played.terrains[0].cutHoles({{1, 1}, {2, 1}});
    (void)dab(played.terrains[0], {.radius = 2},
              tool::PaintFoliage{played.terrains[0].foliageId(0)}, DVec3(0));
    for (int seed = 0; seed < 4; ++seed) {
        const Bytes file =
            *(seed < 3 ? bytesOf(smallWorld(seed), nullptr) : bytesOf(played, &base));
        std::ofstream(folder + "/" + std::to_string(seed), std::ios::binary)
            .write(reinterpret_cast<const char*>(file.data()),
                   static_cast<std::streamsize>(file.size()));
    }
}

} // namespace
} // namespace talus::test

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    if (const char* folder = std::getenv("TALUS_FUZZ_SEEDS")) // NOLINT(*-mt-unsafe)
        talus::test::writeSeeds(folder);
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    talus::test::tryWorld(std::as_bytes(std::span(data, size)));
    return 0;
}
