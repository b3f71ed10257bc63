#pragma once

#include <talus/streaming.h>

#include <set>
#include <string>

namespace talus::examples {

/// Writes a warning for each tile that a streamer could not load, once.
class TileWarnings {
public:
    void update(const Streamer& streamer);

private:
    std::set<std::string> told_;
};

} // namespace talus::examples
