#pragma once

#include "cli/studio.h"
#include "cli/tile_feed.h"
#include "program/view_options.h"

#include <variant>

namespace talus::examples {

/// What `talus render` is to draw.
struct Subject {
    const io::Scene& scene;
    std::variant<Viewpoint, TopView> view{};
    IVec2 size{0};
    Style style{};
    bool withDepth = false;
};

struct Photograph {
    Image image{}; ///< 8-bit RGBA.
    /// Distances from the eye, or world heights in a top view. Infinity where nothing was drawn.
    std::vector<float> depths{};

    std::string device{};
    ViewStatistics drawn{};
    double selectSeconds = 0;
    double gpuSeconds = 0;
    std::size_t gpuBytes = 0;
};

/// Draws the subject once all that it needs has reached the GPU.
Photograph takePhotograph(Studio& studio, const Subject& subject, TileFeed& tiles);

/// An 8-bit RGBA image with the mean of each `factor` x `factor` pixels.
Image reduced(const Image& image, int factor);

} // namespace talus::examples
