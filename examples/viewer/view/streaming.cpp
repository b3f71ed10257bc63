#include "viewer/view/streaming.h"

#include "viewer/view/residency.h"

#include <algorithm>

namespace talus::examples {

Streaming::Streaming(const OpenInput& input) : input_(input), loader_(input.streamer) {}

void Streaming::follow(const DVec3& eye, double seconds) {
    const DVec3 velocity = (eye - lastEye_.value_or(eye)) / std::max(seconds, 1e-3);
    lastEye_ = eye;

    // Each interest holds for all terrains, so the one with the finest cells sets the radius.
    const std::vector<Terrain>& terrains = input_.scene.terrains;
    std::optional<Interest> camera;
    for (const Terrain& terrain : terrains) {
        const Interest interest = interestAround(terrain, eye, velocity);
        camera = camera && camera->radius < interest.radius ? camera : interest;
    }
    if (camera) {
        orThrow(input_.streamer.setInterests(terrains, {&*camera, 1}));
    }
    loader_.wake();
    warnings_.update(input_.streamer);
}

bool Streaming::isBusy() const {
    const StreamStatistics tiles = input_.streamer.statistics();
    return tiles.queued + tiles.underWay > 0;
}

} // namespace talus::examples
