#include "base/errors.h"
#include "base/internals.h"
#include "surface/mask_rows.h"

namespace talus {
namespace {

template <class Source>
Result<Raster> tileChannel(const ImageRows& rows, int channel, bool mustBeGrey, RasterDesc desc,
                           const Hooks& hooks) {
    constexpr bool keepsType = std::is_unsigned_v<Source> && sizeof(Source) <= 2;
    using Sample = std::conditional_t<keepsType, Source, float>;
    const auto channels = static_cast<std::size_t>(rows.desc.channels);
    const std::size_t rowSamples = static_cast<std::size_t>(desc.size.x) * channels;

    // A band's first row is the last of the one before.
    std::vector<Source> band;
    int top = 0;
    desc.beginBand = [&](int first, int count) -> Result<> {
        const std::size_t kept = band.empty() ? 0 : rowSamples;
        std::copy(band.end() - static_cast<std::ptrdiff_t>(kept), band.end(), band.begin());
        band.resize(rowSamples * static_cast<std::size_t>(count));
        top = first;
        TALUS_TRY(rows.read(std::as_writable_bytes(std::span(band).subspan(kept))));
        if (mustBeGrey && !isGrey(Plane<Source>{band.data(), {desc.size.x, count}, channels}))
            return invalid("the image is in colour, so name the channel to use: r, g, b or a");
        return {};
    };
    const auto readRow = [&](IVec2 first, std::span<Sample> row) {
        const Source* source =
            &band[offsetOf(first - IVec2(0, top), desc.size.x) * channels] + channel;
        for (std::size_t i = 0; i < row.size(); ++i)
            if constexpr (keepsType)
                row[i] = source[i * channels];
            else
                row[i] = saturate(valueOf(source[i * channels]));
    };
    return RasterBuilder<Sample>::build(desc, readRow, hooks);
}

} // namespace

Result<Raster> tileMask(const ImageRows& rows, std::optional<Channel> channel, const Hooks& hooks,
                        const RasterDesc::RowMade& rowMade) {
    if (!rows.read)
        return invalid("the image's rows have no function to read them");
    TALUS_TRY(checkImageDesc(rows.desc));
    const int index = channelIndex(rows.desc, channel.value_or(Channel::Red));
    if (index < 0)
        return invalid("the image has no alpha channel");
    const RasterDesc desc{.size = rows.desc.size, .task = "Tiling a mask", .rowMade = rowMade};
    return visitSampleType(rows.desc.type, [&](auto zero) {
        return tileChannel<decltype(zero)>(rows, index, !channel, desc, hooks);
    });
}

Result<Mask> Mask::create(const Image& image, std::optional<Channel> channel, const Hooks& hooks) {
    if (image.empty())
        return invalid("a mask cannot be made of an empty image");
    return fromRows(image.rows(), channel, hooks);
}

Result<Mask> Mask::fromRows(const ImageRows& rows, std::optional<Channel> channel,
                            const Hooks& hooks) {
    Result<Raster> raster = tileMask(rows, channel, hooks);
    TALUS_TRY(raster);
    return Internals::wrap<Mask>(std::make_shared<Raster>(*std::move(raster)));
}

Result<Mask> Mask::even(IVec2 size, float value) {
    TALUS_TRY(checkImageDesc({size}));
    return Internals::wrap<Mask>(std::make_shared<Raster>(Raster::blank(size, saturate(value))));
}

IVec2 Mask::size() const {
    return data_ ? data_->size() : IVec2(0);
}

} // namespace talus
