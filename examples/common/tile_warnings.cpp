#include "common/tile_warnings.h"

#include "common/console.h"

namespace talus::examples {

void TileWarnings::update(const Streamer& streamer) {
    for (const Error& error : streamer.failures()) {
        if (told_.insert(error.message).second) {
            printMessage("warning", error.message);
        }
    }
}

} // namespace talus::examples
