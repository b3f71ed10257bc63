#include "benchmarks/frame_race.h"

#include <glm/geometric.hpp>

namespace talus::bench {

void requireSamePicture(const examples::Picture& a, const examples::Picture& b, Likeness likeness) {
    const int block = likeness == Likeness::Exact ? 1 : 40;
    const double tolerance = likeness == Likeness::Exact     ? 0.01
                             : likeness == Likeness::Shading ? 0.1
                                                             : 0.05;
    double difference = 0;
    double light = 0;
    // The lowest third shows ground that is near.
    for (IVec2 corner(0, likeness == Likeness::Foreground ? frameSize.y * 2 / 3 : 0);
         corner.y < frameSize.y; corner.y += block) {
        for (corner.x = 0; corner.x < frameSize.x; corner.x += block) {
            Vec3 sumA(0);
            Vec3 sumB(0);
            for (int i = 0; i < block * block; ++i) {
                sumA += Vec3(a.colorAt(corner + IVec2(i % block, i / block)));
                sumB += Vec3(b.colorAt(corner + IVec2(i % block, i / block)));
            }
            if (likeness == Likeness::Shading) { // Leaves out white, which highlights add.
                sumA -= Vec3(sumA.b);
                sumB -= Vec3(sumB.b);
            }
            difference += glm::distance(sumA, sumB);
            light += glm::length(sumB);
        }
    }
    std::cerr << "  the pictures differ by " << 100 * difference / light << "%\n";
    if (!(difference < tolerance * light))
        throw examples::Failure("the two sides draw different pictures");
}

} // namespace talus::bench
