#pragma once

#include "render/gpu_store.h"
#include "surface/surface.h"

namespace talus {

/// What a terrain's layer records depend on, besides the layers.
struct LayerContext {
    DVec3 anchor{0}; ///< Scaled metres from the terrain's origin.
    DVec2 extent{0}; ///< Scaled metres.
    Quality quality = Quality::High;
    bool farColor = true;

    bool operator==(const LayerContext&) const = default;
};

/// One terrain's layers on the GPU: their slices and their records.
class ResidentLayers {
public:
    explicit ResidentLayers(GpuStore& store) : store_(store) {}
    ~ResidentLayers() { addUsers(entries_, -1); }
    ResidentLayers(const ResidentLayers&) = delete;
    ResidentLayers& operator=(const ResidentLayers&) = delete;

    /// Changes nothing if the device cannot hold their maps.
    Result<> set(std::span<const SurfaceLayer> layers);

    /// Writes the records, if anything that they depend on has changed.
    void write(const LayerContext& context);

    int address() const { return records_.first(); }

    /// Those of the written layers, counting maps that are still on their way.
    std::uint32_t features() const { return features_; }

private:
    struct Entry {
        std::shared_ptr<const Layer> layer;
        std::array<Slice*, sliceKindCount> slices{};
    };

    static void addUsers(std::span<const Entry> entries, int change);
    void writeLayer(int address, const Entry& entry, const LayerContext& context);

    GpuStore& store_;
    std::vector<Entry> entries_;
    Tables::Block records_;
    std::uint32_t features_ = 0;
    std::optional<std::pair<LayerContext, std::uint64_t>> written_; ///< With the slices' revision.
};

} // namespace talus
