#pragma once

#include "conformance/adapter.h"

namespace talus::test {

std::unique_ptr<Adapter> openVulkan();
std::unique_ptr<Adapter> openOpenGl();

} // namespace talus::test
