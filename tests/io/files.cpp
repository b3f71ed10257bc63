#include "files.h"

#include "fuzz/bundle.h"

#include <zlib.h>

#include <bit>
#include <fstream>
#include <random>
#include <sstream>

namespace talus::test {
namespace {

namespace fs = std::filesystem;

fs::path nativePath(const std::string& path) {
    return std::u8string(path.begin(), path.end());
}

std::string utf8Path(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

Bytes pack(const std::vector<std::uint32_t>& values, int bytesEach, bool highFirst) {
    Bytes bytes;
    for (const std::uint32_t value : values) {
        for (int i = 0; i < bytesEach; ++i) {
            bytes += static_cast<char>(value >> 8 * (highFirst ? bytesEach - 1 - i : i));
        }
    }
    return bytes;
}

const Bytef* asZlibInput(const Bytes& bytes) {
    return reinterpret_cast<const Bytef*>(bytes.data());
}

/// Where TALUS_FUZZ_SEEDS names a folder, leaves in it all that one load has opened so far.
void keepAsSeed(Bytes& bundle, const BundledFile& file) {
    static const char* const folder = std::getenv("TALUS_FUZZ_SEEDS"); // NOLINT(*-mt-unsafe)
    constexpr std::size_t largest = 16384;
    if (folder == nullptr || file.content.size() > largest) {
        return;
    }
    if (filesOfBundle(bundle).front().path == file.path) {
        bundle.clear(); // Another load begins.
    }
    if (std::ranges::count(filesOfBundle(bundle), file.path, &BundledFile::path) > 0) {
        return;
    }
    addToBundle(bundle, file);
    fs::path seed = fs::path(folder) / std::to_string(std::hash<Bytes>{}(bundle));
    seed += fs::path(filesOfBundle(bundle).front().path).extension();
    std::ofstream(seed, std::ios::binary) << bundle;
}

} // namespace

Bytes littleEndian(const std::vector<std::uint32_t>& values, int bytesEach) {
    return pack(values, bytesEach, false);
}

Bytes bigEndian(const std::vector<std::uint32_t>& values, int bytesEach) {
    return pack(values, bytesEach, true);
}

Bytes floatFile(const std::vector<float>& values) {
    Bytes bytes;
    for (const float value : values) {
        bytes += littleEndian({std::bit_cast<std::uint32_t>(value)}, 4);
    }
    return bytes;
}

Bytes pngChunk(const std::string& type, const Bytes& data) {
    const Bytes body = type + data;
    const auto checksum = static_cast<std::uint32_t>(crc32_z(0, asZlibInput(body), body.size()));
    return bigEndian({static_cast<std::uint32_t>(data.size())}, 4) + body +
           bigEndian({checksum}, 4);
}

Bytes pngStream(const PngLayout& layout, const std::vector<std::uint32_t>& samples) {
    const Bytes packed = bigEndian(samples, layout.bits / 8);
    const std::size_t rowBytes = layout.size.x * layout.channels * layout.bits / 8;
    Bytes rows;
    for (std::size_t offset = 0; offset < packed.size(); offset += rowBytes) {
        rows += '\0' + packed.substr(offset, rowBytes);
    }
    uLongf length = compressBound(rows.size());
    Bytes stream(length, '\0');
    compress2(reinterpret_cast<Bytef*>(stream.data()), &length, asZlibInput(rows), rows.size(),
              Z_NO_COMPRESSION);
    return stream.substr(0, length);
}

Bytes pngAround(const PngLayout& layout, const Bytes& chunks) {
    constexpr char colorTypes[] = {0, 4, 2, 6};
    const glm::uvec2 size(layout.size);
    const Bytes header = bigEndian({size.x, size.y}, 4) + static_cast<char>(layout.bits) +
                         colorTypes[layout.channels - 1] + Bytes(3, '\0');
    return "\x89PNG\r\n\x1A\n" + pngChunk("IHDR", header) + chunks + pngChunk("IEND", "");
}

Bytes pngFile(const PngLayout& layout, const std::vector<std::uint32_t>& samples) {
    return pngAround(layout, pngChunk("IDAT", pngStream(layout, samples)));
}

io::ReadOptions Archive::options() {
    io::ReadOptions options;
    options.hooks.log = [this](LogLevel level, std::string_view message) {
        if (level == LogLevel::Warning) {
            warnings.emplace_back(message);
        }
    };
    options.openFile = [this,
                        bundle = Bytes()](std::string_view path) mutable -> Result<io::OpenFile> {
        const auto found = files.find(reads.emplace_back(path));
        if (found == files.end()) {
            return Error{ErrorCode::FileAccess, "not in the archive"};
        }
        keepAsSeed(bundle, {path, found->second});
        const std::span<const std::byte> content = asSpan(found->second);
        return io::OpenFile::holding({content.begin(), content.end()});
    };
    return options;
}

Result<io::Scene> Archive::loadScene(const std::string& text, Space space) {
    files["scene.toml"] = text;
    return io::loadScene("scene.toml", {space, options()});
}

Folder::Folder()
    : root_(fs::temp_directory_path() / ("talus-test-" + std::to_string(std::random_device{}()))) {
    fs::create_directory(root_);
}

Folder::~Folder() {
    std::error_code ignored;
    fs::remove_all(root_, ignored);
}

std::string Folder::path(const std::string& name) const {
    return utf8Path(root_ / nativePath(name));
}

std::string Folder::write(const std::string& name, const Bytes& content) const {
    const fs::path file = root_ / nativePath(name);
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << content;
    return path(name);
}

std::vector<std::string> Folder::names() const {
    std::vector<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(root_)) {
        names.push_back(utf8Path(entry.path().filename()));
    }
    return names;
}

Bytes contentOf(const std::string& path) {
    std::ostringstream content;
    content << std::ifstream(nativePath(path), std::ios::binary).rdbuf();
    return content.str();
}

} // namespace talus::test
