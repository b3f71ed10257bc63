#include "common/console.h"

#include <cstdio>
#include <iostream>
#include <string>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace talus::examples {
namespace {

constexpr std::string_view eraseLine = "\r\x1b[K";

bool onTerminal() {
#ifdef _WIN32
    return _isatty(_fileno(stderr)) != 0;
#else
    return isatty(STDERR_FILENO) != 0;
#endif
}

} // namespace

void printMessage(std::string_view label, std::string_view message) {
    // One write, so that the lines of several threads do not mix.
    std::string line(onTerminal() ? eraseLine : "");
    std::cerr << line.append(label).append(": ").append(message).append("\n");
}

void printProgress(std::string_view task, float fraction) {
    if (!onTerminal()) {
        return;
    }
    std::cerr << eraseLine;
    if (fraction < 1) {
        std::cerr << task << ' ' << static_cast<int>(fraction * 100) << '%';
    }
}

} // namespace talus::examples
