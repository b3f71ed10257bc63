#pragma once

#include "common/tile_loader.h"
#include "common/tile_warnings.h"
#include "program/input.h"

namespace talus::examples {

/// The viewer's side of streaming: the threads that load, and the camera as an interest.
class Streaming {
public:
    /// The input must outlive it.
    explicit Streaming(const OpenInput& input);

    /// For after each upload, which says what the views want. `seconds` have passed since the last.
    void follow(const DVec3& eye, double seconds);

    /// Whether tiles are still to come.
    bool isBusy() const;

private:
    const OpenInput& input_;
    TileLoader loader_;
    TileWarnings warnings_;
    std::optional<DVec3> lastEye_;
};

} // namespace talus::examples
