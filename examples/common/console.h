#pragma once

#include <string_view>

namespace talus::examples {

/// Writes "label: message" to standard error, in place of any progress on show.
void printMessage(std::string_view label, std::string_view message);

/// Keeps one line of standard error up to date, if that is a terminal. A fraction of 1 erases it.
void printProgress(std::string_view task, float fraction);

} // namespace talus::examples
