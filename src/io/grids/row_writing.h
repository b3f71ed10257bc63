#pragma once

#include "io/output_file.h"

#include <talus/image.h>

namespace talus::io {

/// The same rows, which tell Hooks::progress as they are read, and end if it cancels.
ImageRows withProgress(const ImageRows& rows, std::string_view task, const Hooks& hooks);

/// The samples alone, little-endian.
Result<> writeRaw(OutputFile& file, const ImageRows& rows);

} // namespace talus::io
