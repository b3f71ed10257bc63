#include "base/errors.h"
#include "base/internals.h"
#include "grid/raster_builder.h"

#include <talus/mask.h>

namespace talus {

Result<Mask> Mask::create(const Image& image, std::optional<Channel> channel, const Hooks& hooks) {
    if (image.empty())
        return invalid("a mask cannot be made of an empty image");
    if (!channel && !isGrey(image))
        return invalid("the image is in colour, so name the channel to use: r, g, b or a");
    const int index = channelIndex(image, channel.value_or(Channel::Red));
    if (index < 0)
        return invalid("the image has no alpha channel");

    Result<Raster> raster = visitPlane(image, index, [&]<class Sample>(const Plane<Sample>& plane) {
        const auto convert = [](Sample sample) {
            if constexpr (std::is_unsigned_v<Sample> && sizeof(Sample) <= 2)
                return sample;
            else
                return saturate(valueOf(sample));
        };
        return buildRaster(plane, {.task = "Tiling a mask"}, convert, hooks);
    });
    if (!raster)
        return raster.error();
    return Internals::wrap<Mask>(std::make_shared<Raster>(*std::move(raster)));
}

IVec2 Mask::size() const {
    return data_ ? data_->size() : IVec2(0);
}

} // namespace talus
