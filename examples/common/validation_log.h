#pragma once

#include <mutex>
#include <string>
#include <vector>

namespace talus::examples {

/// Collects what Vulkan's validation layer or OpenGL's debug output has to say, from any thread.
/// It outlives the device, so that it also hears of the objects that were never destroyed.
class ValidationLog {
public:
    void add(std::string message);

    /// The messages since the last call.
    std::vector<std::string> take();

    /// If there are messages, prints them and throws a Failure.
    void requireSilence();

private:
    std::mutex mutex_;
    std::vector<std::string> messages_;
};

} // namespace talus::examples
