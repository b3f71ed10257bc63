#pragma once

#include "render/gpu_store.h"

namespace talus {

/// What a terrain's layer records depend on, besides the layers.
struct LayerContext {
    DVec3 anchor{0}; ///< Scaled metres from the terrain's origin.
    DVec2 extent{0}; ///< Scaled metres.
    Quality quality = Quality::High;
    bool farColor = true;

    /// An atlas of many materials has no mean colour that means anything.
    static LayerContext ofMesh(Quality quality) { return {.quality = quality, .farColor = false}; }

    bool operator==(const LayerContext&) const = default;
};

struct LayerLook {
    std::shared_ptr<const Layer> layer;
    std::uint32_t features = 0; ///< Those that the layer itself does not tell of.
    float alphaCutoff = 0;
};

std::vector<LayerLook> looksOf(std::span<const MeshLayer> layers);

/// One terrain's layers on the GPU: their slices and their records.
class ResidentLayers {
public:
    /// They start out as one white layer, which also stands in for none.
    explicit ResidentLayers(GpuStore& store);
    ~ResidentLayers() { addUsers(entries_, -1); }
    ResidentLayers(const ResidentLayers&) = delete;
    ResidentLayers& operator=(const ResidentLayers&) = delete;

    /// Changes nothing if the device cannot hold their maps.
    Result<> set(std::span<const LayerLook> layers);

    /// Writes the records, if anything that they depend on has changed.
    void write(const LayerContext& context);

    int address() const { return records_.first(); }
    std::size_t count() const { return entries_.size(); }

    /// Those of the written layers, counting maps that are still on their way.
    std::uint32_t features() const { return features_; }

private:
    struct Entry {
        LayerLook look;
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
