#include "io/scenes/writer/scene_folder.h"

#include "io/grids/codecs.h"
#include "io/grids/row_writing.h"
#include "io/paths.h"
#include "io/text_file.h"

#include <talus/sources.h>

#include <algorithm>

namespace talus::io {
namespace {

/// Fowler, Noll and Vo's FNV-1a.
class ContentHash {
public:
    void add(std::span<const std::byte> bytes) {
        for (const std::byte byte : bytes) {
            value = (value ^ std::to_integer<std::uint64_t>(byte)) * 0x100000001B3U;
        }
    }
    std::uint64_t value = 0xCBF29CE484222325U;
};

Result<std::uint64_t> hashOf(const ImageRows& rows) {
    const ImageDesc& desc = rows.desc;
    const std::array shape{desc.size.x, desc.size.y, desc.channels, static_cast<int>(desc.type)};
    ContentHash hash;
    hash.add(std::as_bytes(std::span(shape)));
    std::vector<std::byte> row(desc.rowBytes());
    for (int y = 0; y < desc.size.y; ++y) {
        TALUS_TRY(rows.read(row));
        hash.add(row);
    }
    return hash.value;
}

std::string folderNameFor(std::string_view scenePath) {
    std::string name = markingBadUtf8(toUtf8(fromUtf8(scenePath).stem()));
    const auto isUnfit = [](unsigned char letter) { return letter < ' ' || letter == '\\'; };
    std::ranges::replace_if(name, isUnfit, '_');
    return name + "_files";
}

} // namespace

SceneFolder::SceneFolder(std::string_view scenePath, const Hooks& hooks)
    : scenePath_(scenePath), hooks_(hooks), name_(folderNameFor(scenePath)) {}

SceneFolder::Path SceneFolder::add(std::string_view role, const Image& image) {
    if (image.empty()) {
        return {};
    }
    const SampleType type = image.desc().type;
    const bool fitsPng = type == SampleType::UInt8 || type == SampleType::UInt16;
    return add(role, fitsPng ? ".png" : ".tif", [&] { return image.rows(); });
}

SceneFolder::Path SceneFolder::add(std::string_view role, const Mask& mask) {
    const Result<Image> image = imageOf(mask, hooks_);
    return check(image) ? add(role, *image) : std::nullopt;
}

SceneFolder::Path SceneFolder::addShared(std::string_view role, const Image& image) {
    const std::byte* pixels = image.pixels().data();
    for (auto [known, end] = shared_.equal_range(pixels); known != end; ++known) {
        if (known->second.first == image.desc()) {
            return known->second.second;
        }
    }
    return shared_.emplace(pixels, std::pair(image.desc(), add(role, image)))->second.second;
}

SceneFolder::Path SceneFolder::add(std::string_view role, std::string_view ending,
                                   const std::function<ImageRows()>& makeRows) {
    if (!result()) {
        return {};
    }
    const Result<std::uint64_t> hash =
        inFile(scenePath_, hashOf(withProgress(makeRows(), "Naming a scene's file", hooks_)));
    if (!check(hash)) {
        return {};
    }
    return store(role, *hash, ending, [&](OutputFile& file) {
        const ImageRows rows = withProgress(makeRows(), "Writing a scene's file", hooks_);
        return ending == ".png"   ? writePng(file, rows)
               : ending == ".tif" ? writeTiff(file, rows, std::nullopt)
                                  : writeRaw(file, rows);
    });
}

SceneFolder::Path SceneFolder::add(std::string_view role, std::string_view ending,
                                   std::span<const std::byte> content) {
    ContentHash hash;
    hash.add(content);
    return store(role, hash.value, ending, [&](OutputFile& file) { return file.write(content); });
}

SceneFolder::Path SceneFolder::store(std::string_view role, std::uint64_t hash,
                                     std::string_view ending, const WriteContent& write) {
    std::array<char, 16> digits{};
    char* end = std::to_chars(digits.data(), digits.data() + digits.size(), hash, 16).ptr;
    const std::string tail = std::string(digits.data(), end).append(ending);
    const auto [known, isNew] = written_.try_emplace(tail, sentence(name_, "/", role, "-", tail));
    if (!isNew || !result()) {
        return known->second;
    }

    const std::filesystem::path path = fromUtf8(scenePath_).parent_path() / fromUtf8(known->second);
    std::error_code error; // Saving reports a folder that cannot be made.
    if (std::filesystem::create_directory(path.parent_path(), error)) {
        created_.push_back(path.parent_path());
    }
    const bool wasAbsent = std::filesystem::symlink_status(path, error).type() ==
                           std::filesystem::file_type::not_found;
    if (check(saveWith(toUtf8(path), write)) && wasAbsent) {
        created_.push_back(path);
    }
    return known->second;
}

void SceneFolder::takeBack() const {
    std::error_code ignored;
    std::for_each(created_.rbegin(), created_.rend(), [&](const std::filesystem::path& path) {
        std::filesystem::remove(path, ignored);
    });
}

} // namespace talus::io
