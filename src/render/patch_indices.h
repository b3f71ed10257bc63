#pragma once

#include "render/uploader.h"

#include <vector>

namespace talus {

/// The index buffer: a grid for each shape of patch that has been drawn. There is no vertex buffer;
/// a vertex's index is row * (resolution + 1) + column.
class PatchIndices {
public:
    struct Shape {
        int resolution = 0;
        int cells = 0;        ///< Along a side: the resolution, or half of it.
        bool flipped = false; ///< Clockwise from above, in right-handed space.

        bool operator==(const Shape&) const = default;
        std::uint32_t indexCount() const { return static_cast<std::uint32_t>(6 * cells * cells); }
    };

    std::uint32_t firstIndexOf(const Shape& shape);

    /// Sends the buffer if it has grown.
    Result<> flush(Uploader& uploader);

private:
    std::vector<Shape> shapes_;
    std::vector<std::uint32_t> indices_;
    std::size_t sent_ = 0;
};

} // namespace talus
