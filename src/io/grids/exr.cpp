// OpenEXR's pixels by its C++ API, as its C core lacks DWA before version 3.2. That API throws, so
// this one file is compiled with exceptions, and lets none out.
//
// It reads the data window of the finest level. A picture is R, G and B, or else the channel that
// heights would take, with A if there is one. Channels may share one prefix, as in terrain.Y.

#include "io/grids/codecs.h"
#include "io/grids/exr_structure.h"
#include "io/grids/size_checks.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfOutputFile.h>

#include <algorithm>
#include <cassert>
#include <stdexcept>

namespace talus::io {
namespace {

constexpr int noThreads = 0;

/// Carries our errors through the library, which keeps only the words of an exception.
class ExrGuard {
public:
    ExrGuard(ErrorCode code, std::string_view words) : code_(code), words_(words) {}

    template <class Steps>
    Result<> run(const Steps& steps) {
        try {
            steps();
        } catch (const std::bad_alloc&) {
            first_.note(Error{ErrorCode::OutOfMemory, "there is not enough memory for OpenEXR"});
        } catch (const std::exception& problem) {
            first_.note(Error{code_, sentence(words_, problem.what())});
        }
        return first_.result;
    }

    /// From within `run`: ends that if the step failed.
    void require(Result<> step) {
        first_.note(std::move(step));
        if (!first_.result) {
            throw std::runtime_error(first_.result.error().message);
        }
    }

private:
    ErrorCode code_;
    std::string_view words_;
    FirstError first_;
};

class ExrInput final : public Imf::IStream {
public:
    ExrInput(const OpenFile& file, ExrGuard& guard) : IStream(""), file_(file), guard_(guard) {}

    bool read(char* into, int count) override {
        guard_.require(file_.read(offset_, std::as_writable_bytes(std::span(into, count))));
        offset_ += count;
        return offset_ < file_.size;
    }
    std::uint64_t tellg() override { return offset_; }
    void seekg(std::uint64_t offset) override { offset_ = offset; }

private:
    const OpenFile& file_;
    ExrGuard& guard_;
    std::uint64_t offset_ = 0;
};

class ExrOutput final : public Imf::OStream {
public:
    ExrOutput(OutputFile& file, ExrGuard& guard) : OStream(""), file_(file), guard_(guard) {}

    void write(const char* bytes, int count) override {
        guard_.require(file_.write(std::as_bytes(std::span(bytes, count))));
    }
    std::uint64_t tellp() override { return file_.offset(); }
    void seekp(std::uint64_t offset) override { guard_.require(file_.moveTo(offset)); }

private:
    OutputFile& file_;
    ExrGuard& guard_;
};

using ChannelNames = std::vector<std::string>;

/// "terrain." if that is how all the names start.
std::string onlyLayerOf(const ChannelNames& names) {
    const std::string layer = names.empty() ? "" : names[0].substr(0, names[0].rfind('.') + 1);
    const auto isInLayer = [&](const std::string& name) { return name.starts_with(layer); };
    return std::ranges::all_of(names, isInLayer) ? layer : "";
}

Result<ChannelNames> chooseChannels(const ChannelNames& names, bool forHeights) {
    const std::string layer = onlyLayerOf(names);
    const auto has = [&](const char* name) { return std::ranges::count(names, layer + name) > 0; };
    const bool hasAlpha = has("A") && names.size() > 1;
    ChannelNames chosen;
    if (!forHeights && has("R") && has("G") && has("B")) {
        chosen = {layer + "R", layer + "G", layer + "B"};
    } else if (!forHeights && has("RY")) {
        return unsupported("an OpenEXR picture in luminance and chroma is not supported");
    } else if (has("Y") || has("R")) {
        chosen = {layer + (has("Y") ? "Y" : "R")};
    } else if (names.size() == (hasAlpha ? 2 : 1)) {
        chosen = {hasAlpha && names[0] == layer + "A" ? names[1] : names[0]};
    } else {
        std::string list;
        for (const std::string& name : names) {
            list += sentence(list.empty() ? "" : ", ", name);
        }
        return unsupported("the OpenEXR file needs a channel named Y or R, or just one, but has ",
                           list);
    }
    if (hasAlpha && !forHeights) {
        chosen.push_back(layer + "A");
    }
    return chosen;
}

/// Rows of interleaved floats, of which the first starts at `origin`.
Imf::FrameBuffer frameOver(std::span<std::byte> rows, const ImageDesc& desc, IVec2 origin,
                           const ChannelNames& channels) {
    const auto height = static_cast<std::int64_t>(rows.size() / desc.rowBytes());
    Imf::FrameBuffer frame;
    for (std::size_t i = 0; i < channels.size(); ++i) {
        frame.insert(channels[i],
                     Imf::Slice::Make(Imf::FLOAT, &rows[i * sizeof(float)], {origin.x, origin.y},
                                      desc.size.x, height, desc.pixelBytes(), desc.rowBytes()));
    }
    return frame;
}

class ExrReader final : public GridReader {
public:
    ExrReader(const OpenFile& file, ChannelNames channels)
        : input_(file, guard_), channels_(std::move(channels)) {}

    Result<> open(const ExrPart& part, const Limits& limits) {
        info.image = {part.size, static_cast<int>(channels_.size()), SampleType::Float32};
        TALUS_TRY(checkLimits(info.image, limits));
        next_ = part.origin;
        return guard_.run([&] {
            const bool mendOffsets = false;
            file_ = std::make_unique<Imf::MultiPartInputFile>(input_, noThreads, mendOffsets);
            const IVec2 last = part.origin + (part.size - 1);
            // The library fills rows as wide as it finds them.
            if (part.index >= file_->parts() ||
                file_->header(part.index).dataWindow() !=
                    Imath::Box2i({next_.x, next_.y}, {last.x, last.y})) {
                throw std::runtime_error("its header gives two sizes");
            }
            part_ = std::make_unique<Imf::InputPart>(*file_, part.index);
        });
    }

    /// The library keeps the chunk, or the row of tiles, that it unpacked last.
    Result<> readRows(std::span<std::byte> rows) override {
        return guard_.run([&] {
            const int count = static_cast<int>(rows.size() / info.image.rowBytes());
            part_->setFrameBuffer(frameOver(rows, info.image, next_, channels_));
            part_->readPixels(next_.y, next_.y + count - 1);
            next_.y += count;
        });
    }

private:
    ExrGuard guard_{ErrorCode::DamagedData, "the OpenEXR file is damaged: "};
    ExrInput input_;
    ChannelNames channels_;
    std::unique_ptr<Imf::MultiPartInputFile> file_;
    std::unique_ptr<Imf::InputPart> part_;
    IVec2 next_{0};
};

} // namespace

OpenedGrid openExr(const GridSource& source) {
    const Result<ExrPart> part = checkExrStructure(source);
    TALUS_TRY(part);
    const Result<ChannelNames> channels = chooseChannels(part->channels, source.forHeights);
    TALUS_TRY(channels);
    auto reader = std::make_unique<ExrReader>(source.file, *channels);
    TALUS_TRY(reader->open(*part, source.options.limits));
    return {std::move(reader)};
}

Result<> writeExr(OutputFile& file, const ImageRows& rows) {
    const ImageDesc& desc = rows.desc;
    assert(desc.type == SampleType::Float32 && desc.channels == 1);
    ExrGuard guard(ErrorCode::FileAccess, "the OpenEXR file cannot be made: ");
    return guard.run([&] {
        Imf::Header header(desc.size.x, desc.size.y);
        header.compression() = Imf::ZIP_COMPRESSION;
        header.channels().insert("Y", Imf::Channel(Imf::FLOAT));
        ExrOutput output(file, guard);
        Imf::OutputFile image(output, header, noThreads); // Its destructor ends the file.
        std::vector<std::byte> row(desc.rowBytes());
        for (int y = 0; y < desc.size.y; ++y) {
            guard.require(rows.read(row));
            image.setFrameBuffer(frameOver(row, desc, {0, y}, {"Y"}));
            image.writePixels(1);
        }
    });
}

} // namespace talus::io
