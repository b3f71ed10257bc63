#pragma once

#include <talus/image.h>

#include <string>

namespace talus::examples {

/// Where `talus render` writes.
struct RenderFiles {
    std::string picture{};
    std::string depth{}; ///< Empty: none.

    /// Throws if either cannot be written, or would replace the other or the input. It comes before
    /// the work, so that none is wasted.
    void check(const std::string& input) const;

    /// Writes both. If it throws, both are as they were.
    void save(const Image& image, std::span<const float> depths) const;
};

} // namespace talus::examples
