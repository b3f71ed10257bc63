#pragma once

#include "device.h"

namespace talus::vulkan {

/// Finds the mistakes that a driver would answer with a crash or a wrong picture.
Result<> checkPass(const Device& device, const PassDesc& desc);

} // namespace talus::vulkan
