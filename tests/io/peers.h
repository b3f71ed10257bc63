#pragma once

// Codecs that share no code with those under test. They are also a host's own copy of stb, which
// has to link beside ours.

#include "files.h"

namespace talus::test {

struct PeerImage {
    IVec2 size{0};
    int channels = 0;                  ///< In the file.
    std::vector<std::uint16_t> rgba{}; ///< With 8 bits scaled up to 16.
};

PeerImage decodePngWithStb(const Bytes& file);

/// At the best quality.
Bytes encodeJpegWithStb(IVec2 size, const std::vector<std::uint8_t>& rgb);

} // namespace talus::test
