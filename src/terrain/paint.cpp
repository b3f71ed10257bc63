// The maps that paint a whole terrain.

#include "surface/paint_export.h"
#include "terrain/terrain_state.h"

namespace talus {

Result<> Terrain::setBlendMaps(std::span<const Image> maps) {
    if (maps.empty() && !data_->surface->hasBlendMaps())
        return {};
    Result<std::vector<Mask>> channels = splitBlendMaps(maps, *data_->hooks);
    TALUS_TRY(channels);
    return changeSurface(data_, [&](Surface& surface) {
        surface.spareChannels = *std::move(channels);
        if (surface.hasBlendMaps() && !surface.layers.empty())
            surface.base = surface.layers[0].id;
        for (std::size_t index = 0; index < surface.layers.size(); ++index)
            surface.layers[index].paint = index < surface.spareChannels.size()
                                              ? std::exchange(surface.spareChannels[index], {})
                                              : Mask();
        return Result<>();
    });
}

Result<> Terrain::setControlMap(const Image& words) {
    if (words.empty() && data_->surface->controlMap.empty())
        return {};
    const IVec2 cells = data_->map().cells();
    const Result<ControlPaint> control = splitControlMap(words, layerCount(), cells, *data_->hooks);
    TALUS_TRY(control);
    return changeState(data_, [&](TerrainState& state) {
        state.controlHoles = control->holes;
        state.uniteAllHoles();
        return state.changeSurface([&](Surface& surface) {
            surface.controlMap = control->words;
            surface.controlIsMixed = false;
            surface.recordControlOrder();
            for (std::size_t index = 0; index < surface.layers.size(); ++index)
                surface.layers[index].paint = control->paints[index];
            return Result<>();
        });
    });
}

Result<Image> Terrain::controlMap() const {
    const WordGrid& words = data_->surface->controlMap;
    if (words.empty())
        return Image();
    const LoadWatch watch;
    const ImageDesc desc{words.size(), 1, SampleType::UInt32};
    const std::shared_ptr<std::byte> pixels = allocateBulk(*data_->hooks, desc.totalBytes());
    words.read({IVec2(0), desc.size}, reinterpret_cast<std::uint32_t*>(pixels.get()), desc.size.x);
    return watch.checked(*data_, Image::wrap(desc, {pixels.get(), desc.totalBytes()}, pixels));
}

IVec2 Terrain::paintSize() const {
    return data_->surface->paintGrid.size();
}

Result<> Terrain::setPaintDensity(double texelsPerMeter) {
    if (!(texelsPerMeter >= 0))
        return invalid("the paint density must not be negative, but it is ", texelsPerMeter);
    return changeSurface(data_, [&](Surface& surface) {
        surface.paintDensity = texelsPerMeter;
        return Result<>();
    });
}

Result<ExportedPaint> Terrain::exportPaint(PaintForm form) const {
    const LoadWatch watch;
    return watch.checked(*data_,
                         talus::exportPaint(data_->painted(), data_->holes, form, *data_->hooks));
}

Result<> Terrain::setColorMap(const Image& image) {
    return changeState(data_, [&](TerrainState& state) -> Result<> {
        state.colorMap = nullptr;
        if (image.empty())
            return {};
        Result<ColorMap> tiled = tileColorMap(image, *state.hooks);
        TALUS_TRY(tiled);
        state.colorMap = std::make_shared<ColorMap>(*std::move(tiled));
        return {};
    });
}

} // namespace talus
