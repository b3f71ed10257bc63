#pragma once

#include "io/file_access.h"
#include "io/output_file.h"

#include <tiffio.h>

namespace talus::io {

/// The tags of GeoTIFF and of GDAL, which libtiff does not know.
namespace geo_tag {
inline constexpr std::uint32_t pixelScale = 33550;
inline constexpr std::uint32_t tiePoints = 33922;
inline constexpr std::uint32_t transformation = 34264;
inline constexpr std::uint32_t keys = 34735;
inline constexpr std::uint32_t keyNumbers = 34736;
inline constexpr std::uint32_t keyText = 34737;
inline constexpr std::uint32_t metadata = 42112;
inline constexpr std::uint32_t nodata = 42113;
} // namespace geo_tag

/// libtiff's state for one file, with its own place in that file and its own errors.
class TiffFile {
public:
    /// At the first image that is neither an overview nor a mask.
    Result<> openToRead(const OpenFile& file);
    Result<> openToWrite(OutputFile& file, bool asBigTiff);
    /// From that image to its mask, if one follows before the next image. Says whether it did.
    Result<bool> moveToMask();

    TiffFile() = default;
    ~TiffFile();
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;

    TIFF* handle() const { return tiff_; }

    /// Takes whether a call of libtiff's succeeded. Any failed read or write is an error too, as
    /// libtiff would go on without a tag that it could not read.
    Result<> check(bool succeeded);

    /// Whether libtiff found fewer strips or tiles listed than the image needs.
    bool hasShortTable() const { return hasShortTable_; }

    /// A tag of one number, of the type that libtiff gives it.
    template <class Number>
    Number number(std::uint32_t tag, Number otherwise) const {
        TIFFGetField(tiff_, tag, &otherwise);
        return otherwise;
    }

    /// @name Tags of any length, which are empty if they are absent or of another type
    /// @{
    std::span<const double> doubles(std::uint32_t tag) const;
    std::span<const std::uint16_t> shorts(std::uint32_t tag) const;
    std::string_view text(std::uint32_t tag) const;
    /// @}

private:
    Result<> open(const char* mode);
    template <class Value>
    std::span<const Value> values(std::uint32_t tag, TIFFDataType type) const;
    tmsize_t advance(const Result<>& moved, tmsize_t count);

    static tmsize_t onRead(thandle_t self, void* bytes, tmsize_t count);
    static tmsize_t onWrite(thandle_t self, void* bytes, tmsize_t count);
    static toff_t onSeek(thandle_t self, toff_t offset, int from);
    static int onError(TIFF*, void* self, const char*, const char* format, va_list arguments);
    static int onWarning(TIFF*, void* self, const char* module, const char* format,
                         va_list arguments);

    TIFF* tiff_ = nullptr;
    const OpenFile* input_ = nullptr;
    OutputFile* output_ = nullptr;
    std::uint64_t position_ = 0;
    std::uint64_t size_ = 0;
    bool hasShortTable_ = false;
    FirstError fatal_;
    std::string complaint_; ///< libtiff's first since the last check.
};

} // namespace talus::io
