#pragma once

// Files for tests, made without the code under test.

#include <talus/io/scene.h>

#include <filesystem>
#include <map>
#include <string>

namespace talus::test {

/// A file's content. A string is the handiest to cut, join and compare.
using Bytes = std::string;

inline std::span<const std::byte> asSpan(std::string_view bytes) {
    return std::as_bytes(std::span(bytes));
}

Bytes littleEndian(const std::vector<std::uint32_t>& values, int bytesEach);
Bytes bigEndian(const std::vector<std::uint32_t>& values, int bytesEach);
Bytes floatFile(const std::vector<float>& values);

struct PngLayout {
    IVec2 size{1};
    int channels = 1;
    int bits = 8;
};

Bytes pngChunk(const std::string& type, const Bytes& data);
/// The samples' rows, unfiltered, in a zlib stream that stores them as they are.
Bytes pngStream(const PngLayout& layout, const std::vector<std::uint32_t>& samples);
/// The signature, the header, `chunks` and the end.
Bytes pngAround(const PngLayout& layout, const Bytes& chunks);
Bytes pngFile(const PngLayout& layout, const std::vector<std::uint32_t>& samples);

/// Files in memory, served through the reading hook.
class Archive {
public:
    Archive(std::initializer_list<std::pair<const std::string, Bytes>> content) : files(content) {}

    io::ReadOptions options();
    /// Stores `text` as "scene.toml", and loads that.
    Result<io::Scene> loadScene(const std::string& text, Space space = Space::RightHandedYUp);

    std::map<std::string, Bytes> files;
    std::vector<std::string> reads;
    std::vector<std::string> warnings;
};

/// An empty folder on disk, for as long as this exists. Names and paths are UTF-8.
class Folder {
public:
    Folder();
    ~Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;

    std::string path(const std::string& name) const;
    /// Gives the file's path.
    std::string write(const std::string& name, const Bytes& content) const;
    std::vector<std::string> names() const;

private:
    std::filesystem::path root_;
};

Bytes contentOf(const std::string& path);

} // namespace talus::test
