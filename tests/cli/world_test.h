#pragma once

#include "cli/render_test.h"

#include <cmath>

namespace talus::test {

inline double hills(double x, double z) {
    return 1 + 9 * std::sin(x / 13) * std::cos(z / 17) + std::sin(x * z);
}

/// Starts with hills.r32, of 4 x 4 tiles, and with hills.toml, which adds layers and a mesh.
class Worlds : public Render {
protected:
    Worlds() {
        writeHeights("hills.r32", 257, hills);
        writeFile("roof.obj", "v 0 0 0\nv 0 0 30\nv 30 0 0\nf 1 2 3\n");
        writeFile("hills.toml", "[[terrain]]\nheightmap = 'hills.r32'\n" + std::string(layers) +
                                    "[[terrain]]\nmesh = 'roof.obj'\nposition = [-8, 20, -8]\n");
    }

    void SetUp() override {}

    static constexpr const char* layers =
        "[[terrain.layer]]\ntint = [0.1, 0.4, 0.05]\n"
        "[[terrain.layer]]\ntint = [0.5, 0.4, 0.3]\nslope = [40, 90]\n";

    /// Writes damaged.talus, which is hills.toml with a byte of one finest tile changed. Gives the
    /// middle of that tile, as `talus info` reports it.
    IVec2 writeDamagedWorld() const {
        outputOf("convert hills.toml hills.talus");
        const std::string whole = readFile("hills.talus");
        for (std::size_t at = whole.size() / 2; at > 0; at = at * 3 / 4) {
            std::string damaged = whole;
            damaged[at] = static_cast<char>(~damaged[at]);
            writeFile("damaged.talus", damaged);
            const std::string errors = talus("info damaged.talus").errors;
            if (const std::size_t place = errors.find("level 0 (columns "); place != errors.npos) {
                return IVec2(std::stoi(errors.substr(place + 17)),
                             std::stoi(errors.substr(errors.find("rows ", place) + 5))) +
                       32 - 128;
            }
        }
        throw std::runtime_error("no damage was reported in a finest tile");
    }
};

} // namespace talus::test
