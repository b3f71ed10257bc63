#include "benchmarks/race.h"

#include "common/failure.h"

#include <ctime>
#include <iostream>

namespace talus::bench {
namespace {

/// By processor time, which does not count the turns that other programs get.
double millionsPerSecond(const Pass& pass, std::span<double> answers) {
    const std::clock_t start = std::clock();
    pass(answers);
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    return static_cast<double>(answers.size()) / seconds / 1e6;
}

} // namespace

void requireSameAnswers(const Race& race) {
    std::vector<double> ours(questionCount);
    std::vector<double> peers(questionCount);
    race.ours(ours);
    race.peer(peers);
    std::size_t differing = 0;
    for (std::size_t i = 0; i < questionCount; ++i)
        if (ours[i] != peers[i] && !(std::abs(ours[i] - peers[i]) <= race.tolerance))
            ++differing;
    std::cerr << "  of " << questionCount << " answers, " << std::ranges::count(ours, missed)
              << " are misses and " << differing << " differ by over " << race.tolerance << " m\n";
    // The peers work in floats, so they take a few rays past the wrong side of a ridge.
    if (differing > questionCount / 1000)
        throw examples::Failure("the two sides give different answers");
}

Figures run(const Race& race) {
    if (race.peer)
        requireSameAnswers(race);

    std::vector<double> answers(questionCount);
    constexpr int rounds = 9;
    std::vector<double> ourRates;
    std::vector<double> peerRates;
    for (int round = 0; round < rounds; ++round) {
        ourRates.push_back(millionsPerSecond(race.ours, answers));
        if (race.peer)
            peerRates.push_back(millionsPerSecond(race.peer, answers));
    }
    return {.ours = median(ourRates),
            .peer = race.peer ? std::optional(median(peerRates)) : std::nullopt,
            .unit = "M/s",
            .moreIsBetter = true};
}

} // namespace talus::bench
