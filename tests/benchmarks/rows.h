#pragma once

#include "benchmarks/workload.h"
#include "common/device.h"

#include <algorithm>
#include <chrono>

namespace talus::bench {

/// One row's figures. Less is better in all of them.
struct Figures {
    double ours = 0;
    std::optional<double> peer{};
    std::string unit{};

    /// Above 1, Talus is ahead.
    double ratio() const { return *peer / ours; }
};

class Context {
public:
    explicit Context(const Hooks& hooks) : workload(hooks) {}

    /// Opened at first use, so that the other rows need no driver.
    const examples::Device& device();

    const Workload workload;

private:
    std::optional<examples::Device> device_;
};

template <class Work>
double millisecondsFor(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
}

inline double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

Figures build(Context& context);
Figures memory(Context& context);
Figures selection(Context& context);
Figures frameAllocations(Context& context);
Figures flyingUploads(Context& context);
Figures flyingCpu(Context& context);

Figures frameFullMesh(Context& context);
Figures frameFullMeshPainted(Context& context);
Figures frameLayers(Context& context);
Figures frameLowestTier(Context& context);

} // namespace talus::bench
