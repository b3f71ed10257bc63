#pragma once

#include "program/command_line.h"

#include <talus/hooks.h>

namespace talus::examples {

// Each adds one of the program's commands. `hooks` must outlive the program.
void addConvertCommand(Command& program, const Hooks& hooks);
void addInfoCommand(Command& program, const Hooks& hooks);
void addQueryCommand(Command& program, const Hooks& hooks);
void addRaycastCommand(Command& program, const Hooks& hooks);
void addRenderCommand(Command& program, const Hooks& hooks);
void addScatterCommand(Command& program, const Hooks& hooks);

} // namespace talus::examples
