#pragma once

#include "base/pixels.h"
#include "grid/levels.h"

#include <array>
#include <memory>

namespace talus {

inline constexpr int blockShift = 3;
inline constexpr int blockCells = 1 << blockShift;
inline constexpr int blocksPerSide = tileCells / blockCells;

template <class T>
using PerBlock = std::array<T, std::size_t{blocksPerSide} * blocksPerSide>;

/// What integer samples stand for. Float samples stand for themselves.
struct Encoding {
    double low = 0;
    double span = 1;

    template <class Sample>
    float decode(Sample sample) const {
        if constexpr (std::is_integral_v<Sample>)
            return static_cast<float>(low + span * (sample * unitOf<Sample>));
        else
            return sample;
    }
};

/// Two parallel planes that have a block's ground between them. On a hillside they lie far closer
/// together than level ones could. With (x, z) counted in blocks from the tile's corner, the height
/// less riseX * x + riseZ * z is from `low` to `high`, but for rounding.
struct Slab {
    float riseX = 0;
    float riseZ = 0;
    float low = std::numeric_limits<float>::infinity();
    float high = -std::numeric_limits<float>::infinity();
};

/// The slabs of a row of blocks, laid out for vector code.
struct SlabRow {
    using Lanes = std::array<float, blocksPerSide>;
    Lanes riseX, riseZ, low, high;

    Slab operator[](int column) const {
        const auto i = static_cast<std::size_t>(column);
        return {riseX[i], riseZ[i], low[i], high[i]};
    }

    void set(int column, const Slab& slab) {
        const auto i = static_cast<std::size_t>(column);
        riseX[i] = slab.riseX;
        riseZ[i] = slab.riseZ;
        low[i] = slab.low;
        high[i] = slab.high;
    }
};

/// What a tile knows of all the finest ground under each of its 8 x 8 blocks.
struct alignas(64) TileBounds {
    std::array<SlabRow, blocksPerSide> slabs;
    PerBlock<Interval> blocks;
    Interval all;
};

/// 65 x 65 samples. At the finest level, those past the map's end repeat its last row and column.
template <class Sample>
struct HeightTile : TileBounds {
    /// With room for vector code to read the last one as part of a 32-bit word.
    std::array<Sample, tileSamples + 3> samples;
};

enum class SampleKind : std::uint8_t { UInt8, UInt16, Float };

/// A shared tile that never changes. It tells the type of the samples, so that fetching one need
/// not wait for any other part of the tile.
class TileLink {
public:
    TileLink() = default;

    template <class Sample>
    explicit TileLink(std::shared_ptr<HeightTile<Sample>> tile)
        : tile_(std::move(tile)),
          kind_(sizeof(Sample) == 1   ? SampleKind::UInt8
                : sizeof(Sample) == 2 ? SampleKind::UInt16
                                      : SampleKind::Float) {}

    explicit operator bool() const { return tile_ != nullptr; }
    const TileBounds& operator*() const { return *tile_; }
    const TileBounds* operator->() const { return tile_.get(); }
    SampleKind kind() const { return kind_; }

    /// Calls `visit` with a pointer to the samples, in their own type.
    template <class Visit>
    auto visitSamples(const Visit& visit) const {
        if (kind_ == SampleKind::UInt16)
            return visit(samples<std::uint16_t>());
        return kind_ == SampleKind::Float ? visit(samples<float>())
                                          : visit(samples<std::uint8_t>());
    }

    /// `Sample` is the type that kind() tells.
    template <class Sample>
    const Sample* samples() const {
        return static_cast<const HeightTile<Sample>&>(*tile_).samples.data();
    }

    bool operator==(const TileLink&) const = default;

private:
    std::shared_ptr<const TileBounds> tile_;
    SampleKind kind_ = SampleKind::Float;
};

/// Works out the bounds of some blocks of a finest tile, from its 65 x 65 heights.
void measureBlocks(const float* heights, const Rect& blocks, TileBounds& tile);

/// Makes `child` the ground under one block of a coarser tile.
void adoptBounds(const TileBounds& child, IVec2 block, TileBounds& tile);

} // namespace talus
