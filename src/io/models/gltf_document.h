#pragma once

// tinygltf, without its own access to files and its own image decoder.

#include "io/models/model_parts.h"

#include <fstream> // Its writer needs this even so.

#define TINYGLTF_NO_FS
#define TINYGLTF_NO_EXTERNAL_IMAGE
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#include <tiny_gltf.h>

namespace talus::io {

/// A parsed file with its buffers. None of its indices and lengths has been checked.
struct GltfDocument {
    tinygltf::Model model{}; ///< An image from a data URI holds its file, not its pixels.
    Tag tag{};
};

Result<GltfDocument> parseGltf(const ModelSource& source);

/// The path of the file that a relative URI names.
std::string pathOfUri(const ModelSource& source, std::string_view uri);

template <class Item>
Result<> checkIndex(const std::vector<Item>& items, int index, std::string_view kind) {
    if (index < 0 || index >= std::ssize(items)) {
        return damaged(kind, " ", index, " is out of range: the file has ", items.size(),
                       ", counted from 0");
    }
    return {};
}

} // namespace talus::io
