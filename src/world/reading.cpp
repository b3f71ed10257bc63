// From a file to terrains.

#include "stream/streamer.h"
#include "world/map_loading.h"
#include "world/records.h"

namespace talus {
namespace {

constexpr std::array<std::string_view, 9> knownSections{"MAPS", "IMGS", "MESH", "SLIC", "HMAP",
                                                        "TERR", "BASE", "TAGS", "IDEN"};

/// Whatever is wrong with a value in a file is damage.
Error within(const std::string& part, const Error& error) {
    return {error.code == ErrorCode::InvalidArgument ? ErrorCode::DamagedData : error.code,
            part + ": " + error.message};
}

const Section* findSection(std::span<const Section> sections, std::string_view name) {
    const auto found = std::ranges::find(sections, sectionName(name), &Section::name);
    return found != sections.end() ? &*found : nullptr;
}

template <class Content>
Result<Content> readFields(const WorldInput& input, const FramePlace& place, std::uint64_t limit,
                           const Assets* assets = nullptr) {
    const Result<Bytes> bytes = readContent(input, place, limit);
    TALUS_TRY(bytes);
    Content content{};
    ByteReader reader(*bytes, assets);
    reader(content);
    TALUS_TRY(reader.finish());
    return content;
}

class WorldReader {
public:
    WorldReader(const WorldInput& input, std::vector<Section> sections, const WorldReading& reading)
        : input_(std::make_shared<WorldInput>(input)),
          sections_(std::move(sections)),
          reading_(reading) {}

    Result<WorldContent> read(const WorldContent* base) {
        TALUS_TRY(checkSections());
        TALUS_TRY(startFrom(base));
        streams_ = reading_.streamer && base == nullptr;
        TALUS_TRY(
            forEach<MapRecord>("MAPS", "", [&](MapRecord& it) { return addMap(std::move(it)); }));
        for (const AnyMap& map : assets_.maps) {
            const auto* raster = std::get_if<Raster>(&map);
            assets_.masks.push_back(
                raster ? Internals::wrap<Mask>(std::make_shared<Raster>(*raster)) : Mask());
        }
        TALUS_TRY(
            forEach<ImageRecord>("IMGS", "image", [&](ImageRecord& it) { return addImage(it); }));
        TALUS_TRY(forEach<FramePlace>("MESH", "mesh", [&](FramePlace& it) { return addMesh(it); }));
        TALUS_TRY(forEach<SliceRecord>("SLIC", "packed slice",
                                       [&](SliceRecord& it) { return addSlice(it); }));
        TALUS_TRY(forEach<HeightMapData>("HMAP", "height map", [&](HeightMapData& it) {
            assets_.heightMaps.push_back(std::make_shared<HeightMapData>(it));
            return checkHeightMap(it);
        }));

        WorldContent world;
        TALUS_TRY(forEach<TerrainRecord>("TERR", "terrain", [&](TerrainRecord& it) {
            return addTerrain(std::move(it), reading_.space, reading_.hooks, allowance_, world);
        }));
        if (world.order.empty())
            return damaged("it has no terrain");
        TALUS_TRY(readInto("TAGS", world.tag));
        TALUS_TRY(readInto("IDEN", world.id));
        TALUS_TRY(reportProgress(reading_.hooks, "Reading a world", 1));
        return world;
    }

private:
    Result<> checkSections() const {
        for (const Section& section : sections_) {
            std::string name(section.name.begin(), section.name.end());
            if (std::ranges::find(knownSections, name) != knownSections.end())
                continue;
            std::ranges::replace_if(
                name, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
            if ((section.flags & Section::required) != 0)
                return unsupported("it needs a later release of Talus, for its section ", name);
            warn(reading_.hooks, input_->name, ": its section ", name,
                 " is from a later release of Talus; it is passed over, and saving will not keep "
                 "it");
        }
        return {};
    }

    /// Leaves `content` as it is if there is no such section.
    template <class Content>
    Result<> readInto(std::string_view name, Content& content) const {
        const Section* section = findSection(sections_, name);
        if (section == nullptr)
            return {};
        Result<Content> read =
            readFields<Content>(*input_, section->place, reading_.mostBytes, &assets_);
        if (!read)
            return within(sentence("section ", name), read.error());
        content = *std::move(read);
        return {};
    }

    /// With no `noun`, the errors of `add` say themselves where they lie.
    template <class Record, class Add>
    Result<> forEach(std::string_view section, std::string_view noun, const Add& add) {
        std::vector<Record> records;
        TALUS_TRY(readInto(section, records));
        for (std::size_t index = 0; index < records.size(); ++index)
            if (const Result<> added = add(records[index]); !added)
                return noun.empty() ? added : within(sentence(noun, " ", index + 1), added.error());
        return {};
    }

    Result<> startFrom(const WorldContent* base) {
        const bool hasBase = findSection(sections_, "BASE") != nullptr;
        if (hasBase != (base != nullptr))
            return invalid(hasBase ? "it holds only the changes to a world, and not the world"
                                   : "it is a whole world, and not the changes to one");
        if (!hasBase)
            return {};
        BaseRecord record;
        TALUS_TRY(readInto("BASE", record));
        TALUS_TRY(describeWorld(*base, assets_));
        if (record.id != base->id || record.counts != assets_.counts())
            return Error{ErrorCode::Outdated,
                         "the world is not the one that these changes were made "
                         "to: it has been changed or replaced since"};
        return {};
    }

    Result<> checkBase(const MapRecord& record) const {
        if (record.base > assets_.maps.size() ||
            !haveOneShape(record, shapeOf(assets_.maps[record.base - 1])) ||
            (streams_ && packed_[record.base - 1]->record().base != 0))
            return damaged("it cannot be based on map ", record.base);
        return {};
    }

    Result<> addMap(MapRecord record) {
        constexpr std::array nouns{"heights", "mask", "control words", "holes", "missing samples"};
        const std::string name = sentence("map ", assets_.maps.size() + 1, " (",
                                          nouns[static_cast<std::size_t>(record.kind)], ")");
        Result<> checked = checkMapRecord(record);
        if (checked && record.base > 0)
            checked = checkBase(record);
        if (!checked)
            return within(name, checked.error());
        if (!streams_ && record.base == 0 && !record.holdsBits() &&
            area(record.size) > reading_.mostPixels)
            return overLimit(name, " has ", record.size, " samples, past the limit of ",
                             reading_.mostPixels, " for one that is not streamed");

        const std::uint32_t number = record.base;
        const AnyMap* base = number > 0 ? &assets_.maps[number - 1] : nullptr;
        const std::shared_ptr<TileCache> cache = streams_ ? cacheOf(*reading_.streamer) : nullptr;
        packed_.push_back(std::make_shared<PackedMap>(
            std::move(record), input_, streams_ ? input_->name + ": " + name : name,
            streams_ && number > 0 ? packed_[number - 1] : nullptr, cache,
            cache ? cache->hooks() : reading_.hooks));
        Result<AnyMap> map = streams_ ? streamMap(packed_.back(), base)
                                      : loadMap(*packed_.back(), base, allowance_, reading_.hooks);
        TALUS_TRY(map);
        assets_.maps.push_back(*std::move(map));
        return {};
    }

    Result<> addImage(const ImageRecord& record) {
        TALUS_TRY(checkImageDesc(record.desc));
        const std::size_t size = record.desc.totalBytes();
        if (area(record.desc.size) > reading_.mostPixels)
            return overLimit("its ", record.desc.size, " pixels are past the limit of ",
                             reading_.mostPixels);
        TALUS_TRY(allowance_.spend(size));
        Result<Bytes> pixels = readContent(*input_, record.pixels, size);
        TALUS_TRY(pixels);
        const std::size_t step = record.desc.pixelBytes();
        std::byte* bytes = pixels->data();
        for (std::size_t i = step; i < pixels->size(); ++i)
            bytes[i] = static_cast<std::byte>(std::to_integer<unsigned>(bytes[i]) +
                                              std::to_integer<unsigned>(bytes[i - step]));
        const Result<Image> image = Image::create(record.desc, *pixels, reading_.hooks);
        TALUS_TRY(image);
        assets_.images.push_back(*image);
        return {};
    }

    Result<> addMesh(const FramePlace& place) {
        Result<TriangleMeshDesc> desc =
            readFields<TriangleMeshDesc>(*input_, place, reading_.mostBytes);
        TALUS_TRY(desc);
        if (desc->faces.size() > reading_.mostTriangles)
            return overLimit("its ", desc->faces.size(), " triangles are past the limit of ",
                             reading_.mostTriangles);
        const std::uint64_t vectors =
            std::uint64_t{desc->normalCount} + desc->tangentCount + desc->positions.size();
        TALUS_TRY(allowance_.spend(vectors * sizeof(Vec3) + std::span(desc->faces).size_bytes()));
        const Result<TriangleMesh> mesh = TriangleMesh::create(*std::move(desc), reading_.hooks);
        TALUS_TRY(mesh);
        assets_.meshes.emplace_back(*mesh);
        return {};
    }

    Result<> addSlice(const SliceRecord& record) {
        const auto readLevel = [input = input_, places = record.mipLevels](
                                   int level, std::span<std::byte> blocks) -> Result<> {
            const auto index = static_cast<std::size_t>(level);
            const Result<Bytes> content = readContent(
                *input, index < places.size() ? places[index] : FramePlace{}, blocks.size());
            if (!content || content->size() != blocks.size())
                return within(sentence("mip level ", level),
                              content ? damaged("it ends too soon") : content.error());
            std::ranges::copy(*content, blocks.begin());
            return {};
        };
        Result<PackedSlice> slice = PackedSlice::create(record.desc, readLevel);
        if (slice && !streams_)
            slice = heldInMemory(*slice);
        TALUS_TRY(slice);
        assets_.slices.push_back(*slice);
        return {};
    }

    Result<PackedSlice> heldInMemory(const PackedSlice& slice) {
        const PackedSliceDesc& desc = slice.desc();
        TALUS_TRY(allowance_.spend(desc.totalBytes()));
        Bytes levels(desc.totalBytes());
        std::span<std::byte> left = levels;
        for (int level = 0; level < desc.mipLevels(); left = left.subspan(desc.bytesAt(level++)))
            TALUS_TRY(slice.read(level, left.first(desc.bytesAt(level))));
        return PackedSlice::create(desc, levels, reading_.hooks);
    }

    std::shared_ptr<const WorldInput> input_;
    std::vector<Section> sections_;
    const WorldReading& reading_;
    Allowance allowance_{reading_.mostBytes};
    bool streams_ = false;
    Assets assets_;
    std::vector<std::shared_ptr<const PackedMap>> packed_; ///< The file's own maps.
};

} // namespace

Result<WorldContent> readWorld(const WorldInput& input, const WorldContent* base,
                               const WorldReading& reading) {
    Result<std::vector<Section>> sections = readSections(input);
    TALUS_TRY(sections);
    return WorldReader(input, *std::move(sections), reading).read(base);
}

Result<std::uint64_t> readWorldId(const WorldInput& input) {
    const Result<std::vector<Section>> sections = readSections(input);
    TALUS_TRY(sections);
    const Section* section = findSection(*sections, "IDEN");
    return readFields<std::uint64_t>(input, section != nullptr ? section->place : FramePlace{},
                                     sizeof(std::uint64_t));
}

} // namespace talus
