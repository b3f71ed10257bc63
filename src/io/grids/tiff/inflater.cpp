#include "io/grids/tiff/inflater.h"

#include <algorithm>

namespace talus::io {

Inflater::Inflater(const OpenFile& file, const BlockExtent& extent, bool lowBitFirst)
    : file_(file),
      unread_(extent),
      lowBitFirst_(lowBitFirst),
      status_(inflateInit_(&stream_, ZLIB_VERSION, sizeof(z_stream))) {}

Result<std::size_t> Inflater::readSome(std::span<std::byte> into) {
    if (stream_.avail_in == 0) {
        input_.resize(std::min<std::uint64_t>(unread_.bytes, 1U << 16U));
        TALUS_TRY(file_.read(unread_.offset, std::as_writable_bytes(std::span(input_))));
        unread_.offset += input_.size();
        unread_.bytes -= input_.size();
        if (lowBitFirst_) {
            TIFFReverseBits(input_.data(), std::ssize(input_));
        }
        stream_.next_in = input_.data();
        stream_.avail_in = static_cast<uInt>(input_.size());
    }
    const auto room = static_cast<uInt>(std::min<std::size_t>(into.size(), 1U << 30U));
    stream_.next_out = reinterpret_cast<Bytef*>(into.data());
    stream_.avail_out = room;
    status_ = status_ == Z_OK ? inflate(&stream_, Z_NO_FLUSH) : Z_BUF_ERROR;
    if (status_ != Z_OK && status_ != Z_STREAM_END) {
        return damaged("the TIFF is damaged: ",
                       stream_.msg ? stream_.msg : "a strip or tile ends too soon");
    }
    return std::size_t{room - stream_.avail_out};
}

Result<> Inflater::read(std::span<std::byte> into) {
    while (!into.empty()) {
        const Result<std::size_t> filled = readSome(into);
        TALUS_TRY(filled);
        into = into.subspan(*filled);
    }
    return {};
}

Result<> Inflater::finish() {
    std::array<std::byte, 4096> unwanted{};
    while (status_ != Z_STREAM_END) {
        TALUS_TRY(readSome(unwanted));
    }
    return {};
}

bool endsInChecksumOf(std::span<const std::byte> content, const OpenFile& file,
                      const BlockExtent& extent) {
    std::array<std::byte, 4> stored{};
    if (extent.bytes < stored.size() ||
        !file.read(extent.offset + extent.bytes - stored.size(), stored)) {
        return false;
    }
    uLong checksum = 0;
    for (const std::byte part : stored) {
        checksum = checksum << 8U | std::to_integer<uLong>(part);
    }
    return checksum == adler32_z(1, reinterpret_cast<const Bytef*>(content.data()), content.size());
}

} // namespace talus::io
