// A terrain's list of layers.

#include "terrain/terrain_state.h"

namespace talus {
namespace {

Result<> checkIndex(const Surface& surface, std::size_t index, std::size_t end) {
    if (index >= end)
        return invalid("there is no layer ", index, ": the terrain has ", surface.layers.size(),
                       ", counted from 0");
    return {};
}

Result<> checkRoom(std::size_t lastIndex) {
    if (lastIndex >= Terrain::layerLimit)
        return overLimit("a terrain holds at most ", Terrain::layerLimit, " layers");
    return {};
}

auto iteratorAt(Surface& surface, std::size_t index) {
    return surface.layers.begin() + static_cast<std::ptrdiff_t>(index);
}

void insert(Surface& surface, std::size_t index, std::shared_ptr<const Layer> layer) {
    SurfaceLayer entry{LayerId{surface.nextId++}, std::move(layer)};
    if (index == surface.layers.size() && index < surface.spareChannels.size())
        entry.paint = std::exchange(surface.spareChannels[index], {});
    surface.layers.insert(iteratorAt(surface, index), std::move(entry));
}

/// Applies `change` to a copy of a layer, after adding white ones until it exists.
template <class Change>
Result<> changeLayer(std::shared_ptr<const TerrainState>& state, std::size_t index,
                     const Change& change) {
    TALUS_TRY(checkRoom(index));
    return changeSurface(state, [&](Surface& surface) {
        while (surface.layers.size() <= index)
            insert(surface, surface.layers.size(), std::make_shared<Layer>());
        const auto layer = std::make_shared<Layer>(*surface.layers[index].layer);
        change(*layer);
        surface.layers[index].layer = layer;
        return checkLayer(*layer);
    });
}

} // namespace

std::size_t Terrain::layerCount() const {
    return data_->surface->layers.size();
}

const Layer& Terrain::layer(std::size_t index) const {
    assert(index < layerCount());
    return *data_->surface->layers[index].layer;
}

LayerId Terrain::layerId(std::size_t index) const {
    assert(index < layerCount());
    return data_->surface->layers[index].id;
}

std::optional<std::size_t> Terrain::findLayer(LayerId id) const {
    for (std::size_t index = 0; index < layerCount(); ++index)
        if (layerId(index) == id)
            return index;
    return std::nullopt;
}

Result<LayerId> Terrain::addLayer(const Layer& layer) {
    return insertLayer(layerCount(), layer);
}

Result<LayerId> Terrain::insertLayer(std::size_t index, const Layer& layer) {
    TALUS_TRY(checkIndex(*data_->surface, index, layerCount() + 1));
    TALUS_TRY(checkRoom(layerCount()));
    TALUS_TRY(checkLayer(layer));
    TALUS_TRY(changeSurface(data_, [&](Surface& surface) {
        insert(surface, index, std::make_shared<Layer>(layer));
        return Result<>();
    }));
    return layerId(index);
}

Result<> Terrain::moveLayer(std::size_t from, std::size_t to) {
    TALUS_TRY(checkIndex(*data_->surface, std::max(from, to), layerCount()));
    return changeSurface(data_, [&](Surface& surface) {
        SurfaceLayer moved = std::move(surface.layers[from]);
        surface.layers.erase(iteratorAt(surface, from));
        surface.layers.insert(iteratorAt(surface, to), std::move(moved));
        return Result<>();
    });
}

Result<> Terrain::removeLayer(std::size_t index) {
    TALUS_TRY(checkIndex(*data_->surface, index, layerCount()));
    return changeSurface(data_, [&](Surface& surface) {
        surface.layers.erase(iteratorAt(surface, index));
        return Result<>();
    });
}

Result<> Terrain::setLayer(std::size_t index, const Layer& layer) {
    return changeLayer(data_, index, [&](Layer& changed) { changed = layer; });
}

Result<> Terrain::setLayerMaterial(std::size_t index, const Material& material) {
    return changeLayer(data_, index, [&](Layer& changed) { changed.material = material; });
}

Result<> Terrain::setLayerColor(std::size_t index, const Image& color) {
    return changeLayer(data_, index, [&](Layer& changed) {
        changed.material.color = color;
        changed.material.packedColor = {};
    });
}

float Terrain::heightBlend() const {
    return data_->surface->heightBlend;
}

Result<> Terrain::setHeightBlend(float sharpness) {
    if (!(sharpness >= 0 && sharpness <= 1))
        return invalid("the height blend must be from 0 to 1, but it is ", sharpness);
    return changeSurface(data_, [&](Surface& surface) {
        surface.heightBlend = sharpness;
        return Result<>();
    });
}

} // namespace talus
