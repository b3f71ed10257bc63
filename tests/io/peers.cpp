#include "peers.h"

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#include <stb_image.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#include <stb_image_write.h>

namespace talus::test {

PeerImage decodePngWithStb(const Bytes& file) {
    PeerImage image;
    stbi_us* pixels = stbi_load_16_from_memory(reinterpret_cast<const stbi_uc*>(file.data()),
                                               static_cast<int>(file.size()), &image.size.x,
                                               &image.size.y, &image.channels, 4);
    if (pixels) {
        image.rgba.assign(pixels, pixels + 4 * image.size.x * image.size.y);
    }
    stbi_image_free(pixels);
    return image;
}

Bytes encodeJpegWithStb(IVec2 size, const std::vector<std::uint8_t>& rgb) {
    Bytes file;
    const auto append = [](void* context, void* data, int count) {
        static_cast<Bytes*>(context)->append(static_cast<const char*>(data), count);
    };
    stbi_write_jpg_to_func(append, &file, size.x, size.y, 3, rgb.data(), 100);
    return file;
}

} // namespace talus::test
