#include "io/grids/tiff/tiff_file.h"

#include <algorithm>
#include <cstring>

namespace talus::io {

TiffFile::~TiffFile() {
    if (tiff_) {
        TIFFCleanup(tiff_);
    }
}

Result<> TiffFile::openToRead(const OpenFile& file) {
    input_ = &file;
    size_ = file.size;
    TALUS_TRY(open("rmc")); // Not mapped, and with its strips as they are.
    constexpr std::uint32_t lesserImage = FILETYPE_REDUCEDIMAGE | FILETYPE_MASK;
    while ((number<std::uint32_t>(TIFFTAG_SUBFILETYPE, 0) & lesserImage) != 0 &&
           !TIFFLastDirectory(tiff_)) {
        TALUS_TRY(check(TIFFReadDirectory(tiff_) != 0));
    }
    return {};
}

Result<bool> TiffFile::moveToMask() {
    while (!TIFFLastDirectory(tiff_)) {
        TALUS_TRY(check(TIFFReadDirectory(tiff_) != 0));
        const std::uint32_t kind = number<std::uint32_t>(TIFFTAG_SUBFILETYPE, 0);
        if ((kind & FILETYPE_REDUCEDIMAGE) == 0) {
            return (kind & FILETYPE_MASK) != 0;
        }
    }
    return false;
}

Result<> TiffFile::openToWrite(OutputFile& file, bool asBigTiff) {
    output_ = &file;
    return open(asBigTiff ? "w8" : "w");
}

Result<> TiffFile::open(const char* mode) {
    TIFFOpenOptions* options = TIFFOpenOptionsAlloc();
    if (!options) {
        return Error{ErrorCode::OutOfMemory, "libtiff could not be started"};
    }
    TIFFOpenOptionsSetErrorHandlerExtR(options, onError, this);
    TIFFOpenOptionsSetWarningHandlerExtR(options, onWarning, this);
    if (input_) { // libtiff holds tables and stored blocks, which the file must have room for.
        constexpr std::uint64_t forCodecs = 64U << 20U;
        TIFFOpenOptionsSetMaxSingleMemAlloc(options, static_cast<tmsize_t>(std::min<std::uint64_t>(
                                                         16 * size_ + forCodecs, PTRDIFF_MAX)));
    }
    tiff_ = TIFFClientOpenExt(
        "TIFF", mode, this, onRead, onWrite, onSeek, [](thandle_t) { return 0; },
        [](thandle_t self) -> toff_t { return static_cast<TiffFile*>(self)->size_; }, nullptr,
        nullptr, options);
    TIFFOpenOptionsFree(options);
    return check(tiff_ != nullptr);
}

Result<> TiffFile::check(bool succeeded) {
    const std::string complaint = std::exchange(complaint_, {});
    if (!fatal_.result || succeeded) {
        return fatal_.result;
    }
    const std::string cause = complaint.empty() ? "libtiff gives no cause" : complaint;
    return input_ ? damaged("the TIFF is damaged: ", cause)
                  : Error{ErrorCode::FileAccess, "the TIFF cannot be made: " + cause};
}

template <class Value>
std::span<const Value> TiffFile::values(std::uint32_t tag, TIFFDataType type) const {
    // A host that links GDAL or libgeotiff has told libtiff of these tags, each in its own way.
    const TIFFField* field = TIFFFindField(tiff_, tag, TIFF_ANY);
    if (!field || TIFFFieldDataType(field) != type) {
        return {};
    }
    const Value* first = nullptr;
    const auto counted = [&](auto count) {
        const bool found = TIFFGetField(tiff_, tag, &count, &first) != 0 && first != nullptr;
        return std::span(first, found ? count : 0);
    };
    if (TIFFFieldPassCount(field)) {
        return TIFFFieldReadCount(field) == TIFF_VARIABLE2 ? counted(std::uint32_t{})
                                                           : counted(std::uint16_t{});
    }
    if constexpr (std::is_same_v<Value, char>) {
        if (TIFFGetField(tiff_, tag, &first) != 0 && first != nullptr) {
            return {first, std::strlen(first)};
        }
    }
    return {};
}

std::span<const double> TiffFile::doubles(std::uint32_t tag) const {
    return values<double>(tag, TIFF_DOUBLE);
}

std::span<const std::uint16_t> TiffFile::shorts(std::uint32_t tag) const {
    return values<std::uint16_t>(tag, TIFF_SHORT);
}

std::string_view TiffFile::text(std::uint32_t tag) const {
    return asText(std::as_bytes(values<char>(tag, TIFF_ASCII)));
}

tmsize_t TiffFile::advance(const Result<>& moved, tmsize_t count) {
    fatal_.note(moved);
    if (!moved) {
        return 0;
    }
    position_ += count;
    size_ = std::max(size_, position_);
    return count;
}

tmsize_t TiffFile::onRead(thandle_t self, void* bytes, tmsize_t count) {
    TiffFile& file = *static_cast<TiffFile*>(self);
    const std::span into(static_cast<std::byte*>(bytes), count);
    return file.input_ ? file.advance(file.input_->read(file.position_, into), count) : 0;
}

tmsize_t TiffFile::onWrite(thandle_t self, void* bytes, tmsize_t count) {
    TiffFile& file = *static_cast<TiffFile*>(self);
    if (!file.output_) {
        return 0;
    }
    const Result<> placed = file.output_->moveTo(file.position_);
    const std::span from(static_cast<const std::byte*>(bytes), count);
    return file.advance(placed ? file.output_->write(from) : placed, count);
}

toff_t TiffFile::onSeek(thandle_t self, toff_t offset, int from) {
    TiffFile& file = *static_cast<TiffFile*>(self);
    file.position_ = offset + (from == SEEK_CUR   ? file.position_
                               : from == SEEK_END ? file.size_
                                                  : 0);
    return file.position_;
}

#if __has_cpp_attribute(gnu::format)
[[gnu::format(printf, 4, 0)]]
#endif
int TiffFile::onError(TIFF*, void* self, const char*, const char* format, va_list arguments) {
    TiffFile& file = *static_cast<TiffFile*>(self);
    if (std::array<char, 256> message{}; file.complaint_.empty()) {
        std::vsnprintf(message.data(), message.size(), format, arguments);
        file.complaint_ = message.data();
    }
    return 1; // Handled, so that nothing is printed.
}

int TiffFile::onWarning(TIFF* tiff, void* self, const char* module, const char* format,
                        va_list arguments) {
    TiffFile& file = *static_cast<TiffFile*>(self);
    const std::string_view from = module ? module : "";
    file.hasShortTable_ = file.hasShortTable_ || from == "TIFFFetchStripThing";
    if (from == "JPEGLib") { // It only warns of damaged data, and makes up the pixels.
        onError(tiff, self, module, format, arguments);
        file.fatal_.note(file.check(false));
    }
    return 1;
}

} // namespace talus::io
