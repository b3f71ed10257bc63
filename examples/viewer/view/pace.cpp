#include "viewer/view/pace.h"

#include <algorithm>
#include <array>

namespace talus::examples {
namespace {

constexpr std::array<Effort, 5> efforts{
    {{}, {2}, {2, false, 0.5f}, {3, false, 0.25f}, {5, false, 0.1f}}};

constexpr double tooSlow = 0.1;
/// The next higher effort takes up to four times as long.
constexpr double quick = 0.02;
constexpr double pauseSeconds = 0.5;

} // namespace

Pace::Pace(bool startsSlow) : moving_(startsSlow ? 2 : 0) {}

std::optional<Effort> Pace::next(const Situation& now) {
    if (now.hasChanged) {
        last_ = moving_;
    } else if (!isSharp() && now.idleSeconds >= pauseSeconds) {
        last_ = 0;
    } else if (!now.isUnfinished) {
        return std::nullopt;
    }
    return efforts.at(last_);
}

void Pace::measure(const Effort& effort, double seconds) {
    if (effort != efforts.at(moving_)) {
        return;
    }
    // One slow picture may only have had to compile a shader.
    verdicts_ = seconds > tooSlow ? std::max(verdicts_, 0) + 1
                : seconds < quick ? std::min(verdicts_, 0) - 1
                                  : 0;
    if (verdicts_ >= 2 && moving_ + 1 < efforts.size()) {
        ++moving_;
        verdicts_ = 0;
    } else if (verdicts_ <= -10 && moving_ > 0) {
        --moving_;
        verdicts_ = 0;
    }
}

} // namespace talus::examples
