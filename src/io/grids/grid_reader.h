#pragma once

// What the readers of images and elevation files have in common. Their errors do not name the file.

#include "io/file_access.h"

#include <talus/height_map.h>

namespace talus::io {

/// The file that is being read. All of this outlasts its reader.
struct GridSource {
    const OpenFile& file;
    std::string_view path;
    const ReadOptions& options;
    /// Whether heights are wanted, so that a format with named or extra channels gives only theirs.
    bool forHeights = false;

    void log(LogLevel level, std::string_view message) const {
        if (options.hooks.log) {
            options.hooks.log(level, inFile(path, Error{.message = std::string(message)}).message);
        }
    }
};

/// What a file's header says.
struct GridInfo {
    ImageDesc image{};
    std::optional<double> nodata{}; ///< Among the values that the reader gives.
    /// Set for what is known to be elevation data. It gives metres.
    std::optional<ElevationScale> elevation{};
    std::optional<DVec2> spacing{}; ///< Metres.
    /// How the spacing was worked out, or why it could not be. A user who gave none is told.
    std::string spacingNote{};
    bool spacingIsGuess = false; ///< Makes the note a warning, as having no spacing does.
};

/// A file whose header has been read, and has passed checkLimits.
class GridReader {
public:
    virtual ~GridReader() = default;
    GridReader(const GridReader&) = delete;
    GridReader& operator=(const GridReader&) = delete;

    /// Fills `rows` with the next whole rows: from the top, or the north, and in the machine's byte
    /// order. With the last, it checks what is left of the file. No call follows an error.
    virtual Result<> readRows(std::span<std::byte> rows) = 0;

    GridInfo info;

protected:
    GridReader() = default;
};

using OpenedGrid = Result<std::unique_ptr<GridReader>>;

/// For a format that can only be decoded whole.
std::unique_ptr<GridReader> readerOf(const Image& image);

/// For samples that lie in the file as they are, row by row from `offset`.
OpenedGrid openStoredRows(const GridSource& source, const GridInfo& info, std::uint64_t offset,
                          bool bigEndian);

/// All its rows, as loadImage gives them.
Result<Image> readImage(GridReader& reader, const Hooks& hooks);

/// The pixels as loadImage gives them. The reader must outlast them.
ImageRows pixelRowsOf(GridReader& reader);

/// As loadImage, with the reader that `open` gives. Its errors do name the file.
Result<Image> loadImageWith(const Source& source, const ReadOptions& options,
                            const std::function<OpenedGrid(const GridSource&)>& open);

/// Changes samples of 1, 2 or 4 bytes between the machine's byte order and that of a file.
void convertByteOrder(std::span<std::byte> samples, std::size_t sampleBytes, bool bigEndian);

} // namespace talus::io
