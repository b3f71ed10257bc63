#include "render/page_budget.h"

namespace talus {

PageBudget::Layers PageBudget::layersFor(std::span<PagedMap* const> maps) const {
    Layers layers{};
    std::ranges::transform(atlases_, layers.begin(), [&](const Atlas* atlas) {
        std::size_t slots = 0;
        for (const PagedMap* map : maps)
            slots += &map->atlas() == atlas ? map->wantedSlots() : 0;
        return atlas->layersFor(slots);
    });
    return layers;
}

std::size_t PageBudget::bytesOf(const Layers& layers) const {
    std::size_t bytes = 0;
    for (std::size_t i = 0; i < atlases_.size(); ++i)
        bytes += atlases_[i]->bytesOf(layers[i]);
    return bytes;
}

bool PageBudget::holds(std::span<PagedMap* const> maps) const {
    return bytes_ == unlimited || bytesOf(layersFor(maps)) <= bytes_;
}

Result<> PageBudget::shareOut(std::span<PagedMap* const> maps) {
    if (bytes_ == unlimited)
        return {};
    const Layers needed = layersFor(maps);
    Layers allowed{};
    for (std::size_t i = 0; i < atlases_.size(); ++i)
        allowed[i] = std::max(needed[i], atlases_[i]->layers());
    for (std::size_t i = 0; i < atlases_.size(); ++i)
        while (allowed[i] > needed[i] && bytesOf(allowed) > bytes_)
            --allowed[i];

    for (std::size_t i = 0; i < atlases_.size(); ++i) {
        for (PagedMap* map : maps)
            if (&map->atlas() == atlases_[i] && allowed[i] < atlases_[i]->layers())
                map->unloadFrom(allowed[i] * Atlas::slotsPerLayer);
        TALUS_TRY(atlases_[i]->limitLayers(allowed[i]));
    }
    if (bytesOf(allowed) > bytes_)
        return overLimit("the page budget of ", bytes_,
                         " bytes is too small for the coarsest pages, which need ",
                         bytesOf(allowed));
    return {};
}

} // namespace talus
