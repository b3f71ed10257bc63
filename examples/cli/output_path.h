#pragma once

#include <string>

namespace talus::examples {

/// False if either is empty. Neither need exist.
bool isSameFile(const std::string& first, const std::string& second);

/// The folder that a file is to be written in. Throws a Failure if it cannot go there.
std::string folderFor(const std::string& path);

} // namespace talus::examples
