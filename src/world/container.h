#pragma once

// The outside of a world's file: a header, compressed frames, and a table of its sections.

#include "world/archives.h"

namespace talus {

/// Where a frame lies. One of no size is none.
struct FramePlace {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
};

void fields(auto& archive, FramePlace& place) {
    archive(place.offset, place.size);
}

using SectionName = std::array<char, 4>;

constexpr SectionName sectionName(std::string_view name) {
    return {name[0], name[1], name[2], name[3]};
}

struct Section {
    static constexpr std::uint32_t required = 1;

    SectionName name{};
    std::uint32_t flags = required;
    FramePlace place{};
};

void fields(auto& archive, Section& section) {
    archive(section.name, section.flags, section.place);
}

class FrameWriter {
public:
    explicit FrameWriter(const WorldOutput& output) : output_(output) {}

    /// For any thread.
    Bytes compress(std::span<const std::byte> bytes, std::size_t partBytes = 0,
                   std::size_t parts = 0) const {
        return output_.codec.compress(bytes, partBytes, parts);
    }
    /// What it means if that gives nothing.
    static Error compressionFailure() {
        return {ErrorCode::OutOfMemory, "there is not enough memory to compress"};
    }

    Result<FramePlace> append(std::span<const std::byte> frame);

    /// Of all that has been appended.
    std::uint64_t hash() const { return hash_; }

    Result<> begin();
    Result<> addSection(std::string_view name, std::span<const std::byte> content);
    Result<> end();

private:
    const WorldOutput& output_;
    std::uint64_t offset_ = 0;
    std::uint64_t hash_ = 0;
    std::vector<Section> sections_;
};

/// For any thread. Both refuse a frame that could hold more than `limit`.
Result<Bytes> readFrame(const WorldInput& input, const FramePlace& place, std::uint64_t limit);
Result<Bytes> readContent(const WorldInput& input, const FramePlace& place, std::uint64_t limit);

/// Checks the header and the end of the file.
Result<std::vector<Section>> readSections(const WorldInput& input);

} // namespace talus
