#include "common/validation_log.h"

#include "common/console.h"
#include "common/failure.h"

#include <utility>

namespace talus::examples {

void ValidationLog::add(std::string message) {
    const std::scoped_lock lock(mutex_);
    messages_.push_back(std::move(message));
}

std::vector<std::string> ValidationLog::take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(messages_, {});
}

void ValidationLog::requireSilence() {
    const std::vector<std::string> messages = take();
    for (const std::string& message : messages) {
        printMessage("validation", message);
    }
    if (!messages.empty()) {
        throw Failure("validation found the faults above");
    }
}

} // namespace talus::examples
