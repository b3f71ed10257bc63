#pragma once

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace talus::bench {

/// One row's figures.
struct Figures {
    double ours = 0;
    std::optional<double> peer{};
    std::string unit{};
    bool moreIsBetter = false;

    /// Above 1, Talus is ahead.
    double ratio() const { return moreIsBetter ? ours / *peer : *peer / ours; }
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

} // namespace talus::bench
