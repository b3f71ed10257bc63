#pragma once

#include <cstddef>
#include <optional>

namespace talus::examples {

/// How much goes into one picture of the scene.
struct Effort {
    int pixelWidth = 1; ///< In the window's pixels.
    bool shadows = true;
    float foliageDistance = 1;

    bool operator==(const Effort&) const = default;
};

/// Keeps a slow device responsive: while things change it gets as little to do as it needs, and the
/// full picture follows once the user pauses.
class Pace {
public:
    explicit Pace(bool startsSlow);

    struct Situation {
        bool hasChanged = false;   ///< What is to be seen.
        bool isUnfinished = false; ///< The last picture lacked something, or moves by itself.
        double idleSeconds = 0;    ///< Since the user last did anything.
    };

    /// None: the last picture will do.
    std::optional<Effort> next(const Situation& now);

    /// Tells it how long the device took over a picture.
    void measure(const Effort& effort, double seconds);

    /// Whether the last picture was a full one.
    bool isSharp() const { return last_ == 0; }

private:
    std::size_t moving_; ///< Both count from the full effort down.
    std::size_t last_ = 0;
    int verdicts_ = 0; ///< Pictures in a row that were too slow or, below 0, quick.
};

} // namespace talus::examples
