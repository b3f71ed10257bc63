#include "benchmarks/context.h"

#include <iostream>

namespace talus::bench {

const Workload& Context::workload() {
    if (!workload_) {
        workload_.emplace(hooks_);
        std::cerr << "  the map's median slope is " << workload_->medianSlope() << " degrees\n";
    }
    return *workload_;
}

const examples::Device& Context::device() {
    if (!device_)
        std::cerr << "  on " << device_.emplace().properties().deviceName << '\n';
    return *device_;
}

const RayPeer* Context::embree() {
    if (!embree_)
        embree_ = embreeGrid(workload().elevation());
    return embree_.get();
}

const HeightPeer* Context::ogre() {
    if (!ogre_)
        ogre_ = ogreTerrain(workload().elevation());
    return ogre_.get();
}

} // namespace talus::bench
