#include "io/grids/tiles/seams.h"

#include <algorithm>
#include <cmath>

namespace talus::io {
namespace {

double distanceBetween(const std::vector<double>& one, const std::vector<double>& other,
                       std::size_t shift = 0) {
    double sum = 0;
    for (std::size_t i = 0; i < one.size(); ++i) {
        const double difference = std::abs(one[i] - other[(i + shift) % other.size()]);
        sum += std::isnan(difference) ? 0 : difference;
    }
    return sum;
}

/// The lesser of the steps to a line and away from it, where the ground passes through it. Where it
/// is level or turns back, as on a flat sea or at a mirror's axis, equal lines prove nothing.
double slopeThrough(const std::vector<double>& before, const std::vector<double>& line,
                    const std::vector<double>& after) {
    double sum = 0;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const double to = line[i] - before[i], away = after[i] - line[i];
        sum += to * away > 0 ? std::min(std::abs(to), std::abs(away)) : 0;
    }
    return sum;
}

} // namespace

void Seams::add(const Margin& one, const Margin& other) {
    for (std::size_t line = 0; line + 1 < one.size(); ++line) {
        mismatch_[line] += distanceBetween(one[line], other[0]);
        slope_[line] += slopeThrough(one[line + 1], other[0], other[1]);
    }
    steps_ += (distanceBetween(one[0], one[1]) + distanceBetween(other[0], other[1])) / 2;
    relief_ += distanceBetween(one[0], one[0], (one[0].size() + 2) / 3);
    for (std::size_t i = 0; i < one[1].size(); ++i) {
        weight_ += std::abs(one[1][i] - other[1][i]) > 0 ? 1 : 0;
    }
}

std::optional<int> Seams::sharedLines() const {
    // Lines that are only neighbours give 1 or more. This allows for rounding and dither.
    constexpr double mostMismatch = 1.0 / 8;
    for (std::size_t line = 0; line < widestOverlap; ++line) {
        if (mismatch_[line] < mostMismatch * slope_[line]) {
            return static_cast<int>(line) + 1;
        }
    }
    return std::nullopt;
}

Seams::Fit Seams::fit() const {
    const double step = mismatch_[0];
    if (sharedLines()) {
        return Fit::Shared;
    }
    if (step == 0 && steps_ == 0 && relief_ == 0) {
        return Fit::Blank;
    }
    if (step <= 2 * steps_) {
        return Fit::Smooth;
    }
    return step < relief_ / 2 ? Fit::Alike : Fit::Broken;
}

std::optional<int> Seams::overlap() const {
    return fit() == Fit::Smooth && mismatch_[0] > 0 ? 0 : sharedLines();
}

} // namespace talus::io
