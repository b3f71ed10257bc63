#pragma once

// What a terrain was made from, for saving it. io::saveScene is built on this. Later releases add
// to TerrainSources, so a saver keeps only what it knows of.

#include <talus/packing_check.h>
#include <talus/terrain.h>

namespace talus {

/// What Terrain's own functions do not give back. Images are empty where there is nothing.
struct TerrainSources {
    LodSettings lod{};       ///< As asked for, before rounding and widening.
    double paintDensity = 0; ///< For setPaintDensity.

    /// What altitude rules with no softness use, if edits have since changed the relief.
    std::optional<float> altitudeSoftness{};

    std::size_t baseLayer = 0; ///< The index of the layer that has what no other claims.

    /// At most one of these three. `weights` has a mask for each layer, as Layer::weight, and
    /// stands in for a packed form whose layers have been moved or removed.
    std::vector<Image> blendMaps{};
    Image controlMap{}; ///< Without the hole bits of cells that have been closed.
    std::vector<Mask> weights{};

    std::vector<Mask> paint{}; ///< For each layer: its brushed paint, on the paint grid.
    Image colorMap{};
    Image holes{}; ///< For setHoles: those that neither voids nor `controlMap` make.
};

TALUS_API Result<TerrainSources> sourcesOf(const Terrain& terrain);

/// A mask's values in grey, with the first of UInt8, UInt16 and Float32 that holds them exactly.
TALUS_API Result<Image> imageOf(const Mask& mask, const Hooks& hooks = {});

} // namespace talus
