#pragma once

#include <talus/image.h>

#include <imgui.h>

#include <cstring>
#include <vector>

namespace talus::examples {

/// Names an image to Dear ImGui. The font has 0.
enum class Texture : std::uint32_t { Font, Scene, FirstThumbnail };

/// What ImTextureID is depends on the version: a pointer or a number.
inline ImTextureID idOf(Texture texture) {
    ImTextureID id{};
    std::memcpy(&id, &texture, sizeof(texture));
    return id;
}

inline Texture textureOf(ImTextureID id) {
    Texture texture{};
    std::memcpy(&texture, &id, sizeof(texture));
    return texture;
}

/// Small copies of the images that the panels show.
class Thumbnails {
public:
    static constexpr int side = 48;

    struct Thumbnail {
        Image source; ///< It is kept, so that no other comes to have its address.
        Texture texture{};
        std::vector<std::byte> pixels{}; ///< RGBA.
        bool isInUse = true;
    };

    /// The image is not empty.
    Texture of(const Image& image);

    /// Forgets those that were not asked for since the last call, once there are many.
    void endFrame();

    const std::vector<Thumbnail>& all() const { return thumbnails_; }

private:
    std::vector<Thumbnail> thumbnails_;
    std::uint32_t next_ = static_cast<std::uint32_t>(Texture::FirstThumbnail);
};

} // namespace talus::examples
