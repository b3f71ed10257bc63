// Succeeds if a PNG looks as the small hosts' should: blue sky above, shaded green ground below.

#include <talus/io/image_file.h>

#include <cmath>
#include <cstdio>
#include <set>

int main(int argc, char** argv) {
    const talus::Result<talus::Image> picture = talus::io::loadImage(argc > 1 ? argv[1] : "");
    if (!picture) {
        std::fprintf(stderr, "%s\n", picture.error().message.c_str());
        return 1;
    }

    const talus::IVec2 size = picture->size();
    int greenPixels = 0;
    std::set<long> shades;
    for (int y = size.y / 2; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const talus::Vec4 color = picture->pixel({x, y});
            if (color.y > color.x && color.y > color.z) {
                ++greenPixels;
                shades.insert(std::lround(color.y * 255));
            }
        }
    }
    const int greenPercent = 100 * greenPixels / (size.x * (size.y - size.y / 2));
    const talus::Vec4 corner = picture->pixel({0, 0});
    const bool sky = corner.z > corner.y && corner.y > corner.x;

    std::printf("The lower half is %d%% green, in %zu shades; the top left is %s\n", greenPercent,
                shades.size(), sky ? "sky" : "not sky");
    return sky && greenPercent >= 30 && shades.size() >= 20 ? 0 : 1;
}
