#pragma once

#include "device.h"

namespace talus::vulkan {

/// As Renderer::readBack. It records nothing if it fails.
Result<> recordReadback(const Device& device, Planner& planner, VkCommandBuffer commands,
                        const ImageRegion& source, std::size_t terrain, const MapEdit& edit);

} // namespace talus::vulkan
