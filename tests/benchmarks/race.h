#pragma once

#include "benchmarks/figures.h"
#include "benchmarks/peers.h"

namespace talus::bench {

/// How many rays or points a set has.
inline constexpr std::size_t questionCount = 200'000;

/// Two libraries with the same set of questions.
struct Race {
    Pass ours;
    Pass peer;        ///< Null if it is not installed.
    double tolerance; ///< Metres by which two answers may differ and still be the same.
};

/// Throws if they differ. There must be a peer.
void requireSameAnswers(const Race& race);

/// Checks the answers, then times both sides in turns. The figures are the
/// medians, in millions of answers a second.
Figures run(const Race& race);

} // namespace talus::bench
