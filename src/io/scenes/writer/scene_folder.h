#pragma once

#include "base/services.h"
#include "io/output_file.h"

#include <talus/mask.h>

#include <filesystem>
#include <map>

namespace talus::io {

/// The folder of a scene's files. Each is named for its content, so writing them changes nothing
/// that an earlier scene reads, and what is the same is written once.
///
/// Each call gives a path from the scene file, or nothing for an empty map. It keeps the first
/// error and writes no more, so a writer can go straight through its keys and ask at the end.
class SceneFolder {
public:
    using Path = std::optional<std::string>;

    SceneFolder(std::string_view scenePath, const Hooks& hooks);

    /// `role` starts the file's name. It is a word of ours, never the user's.
    Path add(std::string_view role, const Image& image);
    Path add(std::string_view role, const Mask& mask);
    /// The same for an image that outlives this, and that is looked at only the first time.
    Path addShared(std::string_view role, const Image& image);
    /// As .png, .tif, or else RAW. makeRows is called twice.
    Path add(std::string_view role, std::string_view ending,
             const std::function<ImageRows()>& makeRows);
    Path add(std::string_view role, std::string_view ending, std::span<const std::byte> content);

    /// Returns whether the result has no error.
    template <class T>
    bool check(const Result<T>& step) {
        first_.note(step ? Result<>() : step.error());
        return static_cast<bool>(step);
    }
    const Result<>& result() const { return first_.result; }

    /// Tells of what the scene does not keep.
    template <class... Parts>
    void lose(const Parts&... parts) const {
        warn(hooks_, scenePath_, ": ", parts...);
    }

    const Hooks& hooks() const { return hooks_; }

    /// Removes what was not there before.
    void takeBack() const;

private:
    Path store(std::string_view role, std::uint64_t hash, std::string_view ending,
               const WriteContent& write);

    std::string_view scenePath_;
    const Hooks& hooks_;
    std::string name_;
    std::map<std::string, std::string> written_; ///< Paths, by hash and ending.
    std::multimap<const std::byte*, std::pair<ImageDesc, Path>> shared_;
    std::vector<std::filesystem::path> created_;
    FirstError first_;
};

} // namespace talus::io
