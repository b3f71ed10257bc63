#pragma once

#include "base/always_inline.h"
#include "base/pixels.h"
#include "cache/stored_map.h"

#include <array>
#include <memory>

namespace talus {

inline constexpr int blockShift = 3;
inline constexpr int blockCells = 1 << blockShift;
inline constexpr int blocksPerSide = tileCells / blockCells;

template <class T>
using PerBlock = std::array<T, std::size_t{blocksPerSide} * blocksPerSide>;

/// Where a block comes in its tile's arrays. `block` may be counted from any tile's corner.
inline std::size_t blockIndex(IVec2 block) {
    return offsetOf(block & (blocksPerSide - 1), blocksPerSide);
}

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

    bool operator==(const Encoding&) const = default;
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
    std::array<Sample, tileSamples> samples;
};

/// A pointer to a tile that also tells the type of its samples, so that fetching one need not wait
/// for any other part of the tile. It is one word, so that a row of them is one cache line.
class TileRef {
public:
    TileRef() = default;

    template <class Sample>
    explicit TileRef(const HeightTile<Sample>& tile)
        : tagged_(reinterpret_cast<const std::byte*>(static_cast<const TileBounds*>(&tile)) +
                  sizeof(Sample)) {}

    /// For a tile of a StoredMap, which points to what `tagged` gave. It may be null.
    static TileRef in(const HeldTile& held) {
        TileRef tile;
        tile.tagged_ = static_cast<const std::byte*>(held.get());
        return tile;
    }
    const std::byte* tagged() const { return tagged_; }

    explicit operator bool() const { return tagged_ != nullptr; }
    const TileBounds& operator*() const { return *operator->(); }
    const TileBounds* operator->() const {
        return reinterpret_cast<const TileBounds*>(tagged_ - sampleSize());
    }

    template <class Sample>
    bool holds() const {
        return sampleSize() == sizeof(Sample);
    }

    /// For the type that it holds.
    template <class Sample>
    const Sample* samples() const {
        return reinterpret_cast<const HeightTile<Sample>*>(tagged_ - sizeof(Sample))
            ->samples.data();
    }

    /// Calls `visit` with a pointer to the samples, in their own type.
    template <class Visit>
    TALUS_ALWAYS_INLINE auto visitSamples(const Visit& visit) const {
        if (holds<std::uint16_t>())
            return visit(samples<std::uint16_t>());
        return holds<float>() ? visit(samples<float>()) : visit(samples<std::uint8_t>());
    }

    bool operator==(const TileRef&) const = default;

private:
    std::size_t sampleSize() const {
        return reinterpret_cast<std::uintptr_t>(tagged_) % alignof(TileBounds);
    }

    const std::byte* tagged_ = nullptr; ///< So many bytes into the tile as a sample has.
};

/// A tile that never changes again, and what keeps it alive.
struct SharedTile {
    TileRef tile{};
    std::shared_ptr<const void> owner{};
};

/// Works out the bounds of some blocks of a finest tile, from its 65 x 65 heights.
void measureBlocks(const float* heights, const Rect& blocks, TileBounds& tile);

/// The same for all its blocks, from its samples.
template <class Sample>
void measureTile(HeightTile<Sample>& tile, Encoding encoding) {
    std::array<float, tileSamples> heights;
    for (std::size_t i = 0; i < tileSamples; ++i)
        heights[i] = encoding.decode(tile.samples[i]);
    measureBlocks(heights.data(), {IVec2(0), IVec2(blocksPerSide)}, tile);
}

/// Makes `child` the ground under one block of a coarser tile.
void adoptBounds(const TileBounds& child, IVec2 block, TileBounds& tile);

} // namespace talus
