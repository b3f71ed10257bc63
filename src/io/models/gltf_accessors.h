#pragma once

// Reads a glTF file's buffers, with every index and length checked.

#include "io/models/gltf_document.h"

namespace talus::io {

Result<std::span<const std::byte>> bytesOfView(const tinygltf::Model& model, int view);

/// The numbers that an accessor stands for, `width` to an element, whatever type they are stored
/// in.
Result<std::vector<double>> readAccessor(const tinygltf::Model& model, int accessor,
                                         std::size_t width);

} // namespace talus::io
