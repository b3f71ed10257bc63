#include "io/worlds/spill_file.h"

#include "io/disk_file.h"
#include "io/file_access.h"
#include "io/worlds/zstd_codec.h"

#include <mutex>

namespace talus::io {
namespace {

/// A file that is gone once this is.
class SpillFile {
public:
    Result<> open(const std::filesystem::path& folder) {
        for (int attempt = 0; !file_; ++attempt) {
            file_ = openTemporary(folder / sentence(".talus-spill-", attempt, ".tmp"));
            if (!file_ && errno != EEXIST) {
                return failure("made in " + toUtf8(folder));
            }
        }
        return {};
    }

    Result<> append(std::span<const std::byte> bytes) {
        const std::scoped_lock lock(position_);
        if (!seek(file_.get(), size_) ||
            std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size() ||
            std::fflush(file_.get()) != 0) {
            return failure("written");
        }
        size_ += bytes.size();
        return {};
    }

    Result<> read(std::uint64_t offset, std::span<std::byte> into) {
        const std::scoped_lock lock(position_);
        if (!seek(file_.get(), offset) ||
            std::fread(into.data(), 1, into.size(), file_.get()) != into.size()) {
            return failure("read");
        }
        return {};
    }

private:
    static Error failure(const std::string& done) {
        return {ErrorCode::FileAccess,
                "a temporary file cannot be " + done + ": " + lastError().message()};
    }

    DiskFile file_;
    std::mutex position_;
    std::uint64_t size_ = 0;
};

Result<Spill> openSpill(const ReadOptions& options) {
    if (!options.streamer) {
        return invalid("maps can be kept in a temporary file only with a streamer");
    }
    const Result<Codec> codec = zstdCodec();
    TALUS_TRY(codec);
    const auto file = std::make_shared<SpillFile>();
    TALUS_TRY(file->open(fromUtf8(options.spillFolder)));
    return Spill{{[file](std::span<const std::byte> bytes) { return file->append(bytes); }, *codec},
                 {"a temporary file", 0,
                  [file](std::uint64_t offset, std::span<std::byte> into) {
                      return file->read(offset, into);
                  },
                  *codec},
                 *options.streamer};
}

} // namespace

Result<HeightMap> heightMapOf(const ImageRows& rows, const HeightMapDesc& desc,
                              const ReadOptions& options) {
    if (options.spillFolder.empty()) {
        return HeightMap::fromRows(rows, desc, options.hooks);
    }
    const Result<Spill> spill = openSpill(options);
    return spill ? spillHeights(rows, desc, *spill, options.hooks) : spill.error();
}

Result<Mask> maskOf(const ImageRows& rows, std::optional<Channel> channel,
                    const ReadOptions& options) {
    if (options.spillFolder.empty()) {
        return Mask::fromRows(rows, channel, options.hooks);
    }
    const Result<Spill> spill = openSpill(options);
    return spill ? spillMask(rows, channel, *spill, options.hooks) : spill.error();
}

} // namespace talus::io
