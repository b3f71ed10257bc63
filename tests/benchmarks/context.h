#pragma once

#include "benchmarks/peers.h"
#include "benchmarks/workload.h"
#include "common/vulkan/device.h"

#include <filesystem>

namespace talus::bench {

struct LargeWorld;

/// What rows share. Each part is made at its first use, so a row waits for nothing that it does not
/// need.
class Context {
public:
    explicit Context(Hooks hooks) : hooks_(std::move(hooks)) {}

    /// With a thread pool, for setting up.
    const Hooks& hooks() const { return hooks_; }

    const Workload& workload();
    const examples::Device& device();
    const LargeWorld& largeWorld();

    /// The workload's map in a peer, or null if that is not installed.
    const RayPeer* embree();
    const HeightPeer* ogre();
    /// Makes room for another use of Ogre, which allows one at a time.
    void dropOgre() { ogre_.reset(); }

    /// Where the rows against Ogre save both sides' pictures. Empty: nowhere.
    std::filesystem::path pictureFolder{};

private:
    Hooks hooks_;
    std::optional<Workload> workload_;
    std::optional<examples::Device> device_;
    std::shared_ptr<LargeWorld> largeWorld_;
    std::unique_ptr<RayPeer> embree_;
    std::unique_ptr<HeightPeer> ogre_;
};

} // namespace talus::bench
