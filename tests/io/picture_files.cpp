#include "picture_files.h"

#include "support/results.h"

#include <talus/io/image_file.h>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfStdIO.h>
#include <ImfTiledOutputPart.h>

#include <bit>

namespace talus::test {
namespace {

Imf::Header exrHeader(const ExrLayout& layout, int part) {
    const IVec2 last = layout.origin + layout.size - 1;
    Imf::Header header(7, 5, Imath::Box2i({layout.origin.x, layout.origin.y}, {last.x, last.y}));
    header.compression() = static_cast<Imf::Compression>(layout.compression);
    header.lineOrder() = layout.bottomUp ? Imf::DECREASING_Y : Imf::INCREASING_Y;
    for (const std::string& name : layout.channels) {
        header.channels().insert(name, Imf::Channel(static_cast<Imf::PixelType>(layout.type)));
    }
    if (layout.tile.x > 0) {
        header.setTileDescription(Imf::TileDescription(
            layout.tile.x, layout.tile.y, static_cast<Imf::LevelMode>(layout.levelMode)));
    }
    header.setName("part " + std::to_string(part));
    header.setType(layout.tile.x > 0 ? Imf::TILEDIMAGE : Imf::SCANLINEIMAGE);
    return header;
}

/// With four bytes to a sample of any type.
Bytes exrPlane(const ExrLayout& layout, int channel) {
    std::vector<std::uint32_t> words;
    for (int y = 0; y < layout.size.y; ++y) {
        for (int x = 0; x < layout.size.x; ++x) {
            const float value = exrValue({x, y}, channel);
            words.push_back(layout.type == Imf::UINT   ? static_cast<std::uint32_t>(value)
                            : layout.type == Imf::HALF ? Imath::half(value).bits()
                                                       : std::bit_cast<std::uint32_t>(value));
        }
    }
    return littleEndian(words, 4);
}

void writeExrTiles(Imf::TiledOutputPart part, const Imf::FrameBuffer& frame) {
    for (int y = 0; y < part.numYLevels(); ++y) {
        for (int x = 0; x < part.numXLevels(); ++x) {
            if (part.isValidLevel(x, y)) {
                part.setFrameBuffer(frame);
                part.writeTiles(0, part.numXTiles(x) - 1, 0, part.numYTiles(y) - 1, x, y);
            }
        }
    }
}

void writeExrParts(Imf::OStream& stream, const ExrLayout& layout) {
    std::vector<Imf::Header> headers(layout.parts);
    for (int part = 0; part < layout.parts; ++part) {
        headers[part] = exrHeader(layout, part);
    }
    Imf::MultiPartOutputFile file(stream, headers.data(), layout.parts);
    std::vector<Bytes> planes(layout.channels.size());
    Imf::FrameBuffer frame;
    for (std::size_t i = 0; i < planes.size(); ++i) {
        planes[i] = exrPlane(layout, static_cast<int>(i));
        frame.insert(layout.channels[i],
                     Imf::Slice::Make(static_cast<Imf::PixelType>(layout.type), planes[i].data(),
                                      headers[0].dataWindow(), 4, std::size_t{4} * layout.size.x));
    }
    for (int index = 0; index < layout.parts; ++index) {
        if (layout.tile.x > 0) {
            writeExrTiles({file, index}, frame);
        } else {
            Imf::OutputPart part(file, index);
            part.setFrameBuffer(frame);
            part.writePixels(layout.size.y);
        }
        for (Bytes& plane : planes) {
            std::ranges::fill(plane, 0);
        }
    }
}

} // namespace

Bytes bytesOf(const std::vector<std::uint32_t>& values) {
    return littleEndian(values, 1);
}

Bytes bmpFile(const BmpLayout& layout, const Bytes& pixels) {
    const glm::uvec2 size(layout.size);
    const auto entries = static_cast<std::uint32_t>(layout.bits <= 8 ? layout.table.size() : 0);
    Bytes header = littleEndian({layout.headerBytes}, 4);
    if (layout.headerBytes == 12) {
        header += littleEndian({size.x, size.y, 1, layout.bits}, 2) + littleEndian(layout.table, 3);
    } else {
        header += littleEndian({size.x, size.y}, 4) + littleEndian({1, layout.bits}, 2) +
                  littleEndian({layout.compression, 0, 2835, 2835, entries, 0}, 4) +
                  littleEndian(layout.table, 4);
        header.resize(std::max<std::size_t>(header.size(), layout.headerBytes));
    }
    const auto offset = static_cast<std::uint32_t>(14 + header.size());
    return "BM" + littleEndian({offset + static_cast<std::uint32_t>(pixels.size()), 0, offset}, 4) +
           header + pixels;
}

std::vector<std::uint32_t> greyPalette(std::uint32_t entries) {
    std::vector<std::uint32_t> palette(entries);
    for (std::uint32_t grey = 0; grey < entries; ++grey) {
        palette[grey] = grey * 0x010101;
    }
    return palette;
}

Bytes tgaFile(const TgaLayout& layout, const Bytes& pixels) {
    const glm::uvec2 size(layout.size);
    const auto entries = static_cast<std::uint32_t>(layout.palette.size());
    return bytesOf({2, entries > 0 ? 1U : 0U, layout.type}) +
           littleEndian({layout.firstIndex, entries}, 2) + bytesOf({entries > 0 ? 24U : 0U}) +
           littleEndian({0, 0, size.x, size.y}, 2) + bytesOf({layout.bits, layout.flags}) + "id" +
           littleEndian(layout.palette, 3) + pixels;
}

float exrValue(IVec2 pixel, int channel) {
    return static_cast<float>(100 + pixel.x + 3 * pixel.y + 200 * channel);
}

Bytes exrFile(const ExrLayout& layout) {
    Imf::StdOSStream stream;
    writeExrParts(stream, layout);
    return stream.str();
}

Result<Image> imageFrom(const std::string& name, const Bytes& file) {
    Archive archive{{name, file}};
    return io::loadImage(name, archive.options());
}

Result<HeightMap> heightMapFrom(const std::string& name, const Bytes& file,
                                const io::HeightFileDesc& desc) {
    Archive archive{{name, file}};
    return io::loadHeightMap(name, desc, archive.options());
}

std::vector<float> heightsIn(const HeightMap& map) {
    std::vector<float> heights(static_cast<std::size_t>(map.samples().x) * map.samples().y);
    unwrap(map.read({{0, 0}, map.samples()}, heights));
    return heights;
}

} // namespace talus::test
