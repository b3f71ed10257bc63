#pragma once

// Paths are kept as UTF-8 text, as the library and Dear ImGui take them.

#include <filesystem>
#include <string>
#include <string_view>

namespace talus::examples {

std::filesystem::path toPath(std::string_view text);
std::string toText(const std::filesystem::path& path);

/// The last part, also of a folder that ends in a slash.
std::string fileNameOf(std::string_view path);
std::string stemOf(std::string_view path);

/// `ending` is in lower case, and the path in any.
bool hasEnding(std::string_view path, std::string_view ending);

bool isFolder(std::string_view path);
bool isOnDisk(std::string_view path);

/// False if either is empty. Neither need exist.
bool isSameFile(std::string_view first, std::string_view second);

/// The folder that a file is to be written in. Throws a Failure if it cannot go there.
std::string folderFor(const std::string& path);

} // namespace talus::examples
