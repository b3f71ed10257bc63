#pragma once

// The little that has to be read from SPIR-V: where a shader expects its descriptor sets.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace talus::vulkan {

using Spirv = std::span<const std::uint32_t>;

/// Whether it has the header, and instructions that end where it does.
bool isSpirv(Spirv code);

/// The same code, with its sets numbered from `first` and not from 0.
std::vector<std::uint32_t> withSetsFrom(std::uint32_t first, Spirv code);

/// The TALUS_SET that a shader was compiled with, unless its names have been stripped.
std::optional<std::uint32_t> talusSetOf(Spirv code);

} // namespace talus::vulkan
