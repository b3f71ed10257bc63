// Stands in for the peers that are not installed.

#include "benchmarks/frame_peer.h"
#include "benchmarks/peers.h"

namespace talus::bench {

#ifndef TALUS_HAS_EMBREE
std::unique_ptr<RayPeer> embreeGrid(const Elevation&, GridLayout) {
    return nullptr;
}

std::unique_ptr<EditPeer> embreeTiles(const Elevation&) {
    return nullptr;
}

std::unique_ptr<RayPeer> embreeTriangles(const TriangleMesh&) {
    return nullptr;
}
#endif

#ifndef TALUS_HAS_BULLET
Pass bulletRays(const Elevation&, std::span<const Ray>) {
    return nullptr;
}
#endif

#ifndef TALUS_HAS_OGRE
std::unique_ptr<HeightPeer> ogreTerrain(const Elevation&) {
    return nullptr;
}
#endif

#ifndef TALUS_HAS_OGRE_FRAMES
std::unique_ptr<FramePeer> ogreFrames(const PeerScene&, const examples::gl::Context&) {
    return nullptr;
}
#endif

} // namespace talus::bench
