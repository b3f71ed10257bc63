// From terrains to a file.

#include "world/map_writer.h"
#include "world/records.h"

namespace talus {
namespace {

constexpr std::string_view writingTask = "Writing a world";
constexpr float mapsShare = 0.99f;

class WorldWriter {
public:
    WorldWriter(const WorldOutput& output, const Hooks& hooks) : frames_(output), hooks_(hooks) {}

    Result<std::uint64_t> write(const WorldContent& world, const WorldContent* base) {
        if (base != nullptr)
            TALUS_TRY(describeWorld(*base, assets_));
        const Assets::Counts known = assets_.counts();
        const Result<Description> description = describeWorld(world, assets_);
        TALUS_TRY(description);

        TALUS_TRY(frames_.begin());
        TALUS_TRY(addMaps(known[0], base != nullptr));
        TALUS_TRY(addList("IMGS", std::span(assets_.images).subspan(known[2])));
        TALUS_TRY(addList("MESH", std::span(assets_.meshes).subspan(known[3])));
        TALUS_TRY(addList("SLIC", std::span(assets_.slices).subspan(known[4])));
        TALUS_TRY(frames_.addSection("HMAP", description->heightMaps));
        TALUS_TRY(frames_.addSection("TERR", description->terrains));
        if (base != nullptr)
            TALUS_TRY(addSection("BASE", BaseRecord{base->id, known}));
        TALUS_TRY(addSection("TAGS", world.tag));
        const std::uint64_t id = frames_.hash();
        TALUS_TRY(addSection("IDEN", id));
        TALUS_TRY(frames_.end());
        TALUS_TRY(reportProgress(hooks_, writingTask, 1));
        return id;
    }

private:
    Result<> addSection(std::string_view name, const auto& content) {
        ByteWriter writer;
        writer(content);
        return frames_.addSection(name, writer.bytes);
    }

    /// Of the maps before `end` that may serve, the number of the one that is most like `map`.
    std::uint32_t chooseBase(const AnyMap& map, std::size_t end, const auto& mayServe) const {
        std::uint32_t best = 0;
        std::size_t fewest = SIZE_MAX;
        for (std::uint32_t index = 0; index < end; ++index)
            if (mayServe(index))
                if (const std::size_t count =
                        countDifferences(map, assets_.maps[index]).value_or(SIZE_MAX);
                    count < fewest) {
                    fewest = count;
                    best = index + 1;
                }
        return best;
    }

    Result<> addMaps(std::size_t known, bool hasBase) {
        const auto weightOf = [](const AnyMap& map) {
            return static_cast<double>(area(shapeOf(map).tilesAt(0)));
        };
        double total = 0;
        for (const AnyMap& map : std::span(assets_.maps).subspan(known))
            total += weightOf(map);

        double done = 0;
        std::vector<MapRecord> records;
        for (std::size_t index = known; index < assets_.maps.size(); ++index) {
            const AnyMap& map = assets_.maps[index];
            // Within a world only heights have a base, which has none itself: a tile is two reads
            // away at most.
            const std::uint32_t base = chooseBase(map, index, [&](std::size_t other) {
                return hasBase ||
                       (std::holds_alternative<HeightTree>(map) && records[other].base == 0);
            });
            Result<MapRecord> record = writeMap(
                {map, base > 0 ? &assets_.maps[base - 1] : nullptr, !hasBase}, frames_, hooks_,
                [&](float share) {
                    return reportProgress(
                        hooks_, writingTask,
                        mapsShare * static_cast<float>((done + share * weightOf(map)) / total));
                });
            TALUS_TRY(record);
            record->base = base;
            records.push_back(*std::move(record));
            done += weightOf(map);
        }
        return addSection("MAPS", records);
    }

    /// Each of its bytes less that of the pixel before.
    Result<ImageRecord> store(const Image& image) {
        const std::span<const std::byte> pixels = image.pixels();
        const std::size_t step = image.desc().pixelBytes();
        Bytes differences(pixels.begin(), pixels.end());
        for (std::size_t i = step; i < pixels.size(); ++i)
            differences[i] = static_cast<std::byte>(std::to_integer<unsigned>(pixels[i]) -
                                                    std::to_integer<unsigned>(pixels[i - step]));
        const Result<FramePlace> place = frames_.append(frames_.compress(differences));
        TALUS_TRY(place);
        return ImageRecord{image.desc(), *place};
    }

    Result<FramePlace> store(const std::optional<TriangleMesh>& mesh) {
        ByteWriter writer;
        if (mesh)
            writer(mesh->desc());
        return frames_.append(frames_.compress(writer.bytes));
    }

    Result<SliceRecord> store(const PackedSlice& slice) {
        SliceRecord record{slice.desc()};
        for (int level = 0; level < record.desc.mipLevels(); ++level) {
            Bytes blocks(record.desc.bytesAt(level));
            TALUS_TRY(slice.read(level, blocks));
            const Result<FramePlace> place = frames_.append(frames_.compress(blocks));
            TALUS_TRY(place);
            record.mipLevels.push_back(*place);
        }
        return record;
    }

    template <class Asset>
    Result<> addList(std::string_view name, std::span<Asset> list) {
        ByteWriter records;
        records(static_cast<std::uint32_t>(list.size()));
        for (const Asset& asset : list) {
            TALUS_TRY(reportProgress(hooks_, writingTask, mapsShare));
            const auto record = store(asset);
            TALUS_TRY(record);
            records(*record);
        }
        return frames_.addSection(name, records.bytes);
    }

    FrameWriter frames_;
    const Hooks& hooks_;
    Assets assets_;
};

} // namespace

Result<std::uint64_t> writeWorld(const WorldContent& world, const WorldContent* base,
                                 const WorldOutput& output, const Hooks& hooks) {
    return WorldWriter(output, hooks).write(world, base);
}

} // namespace talus
