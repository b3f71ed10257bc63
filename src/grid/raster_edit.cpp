#include "grid/raster_edit.h"

#include "grid/raster_tiles.h"

namespace talus {
namespace {

constexpr std::size_t fewestTexelsForJobs = std::size_t{192} * 192;

bool isEven(const Interval& bounds) {
    return bounds.low == bounds.high;
}

} // namespace

void forEachTileInJobs(const Rect& tiles, const Rect& texels, const Hooks& hooks,
                       const std::function<void(IVec2)>& visit) {
    if (area(texels.size) < fewestTexelsForJobs)
        forEachIn(tiles, visit);
    else
        parallelFor(hooks, tiles.size.y, [&](int y) {
            forEachIn({tiles.corner + IVec2(0, y), {tiles.size.x, 1}}, visit);
        });
}

RasterEdit::RasterEdit(Raster raster, const Rect& texels, const Hooks& hooks)
    : raster_(std::move(raster)), hooks_(hooks) {
    begin(0, texels);
}

void RasterEdit::begin(int level, const Rect& texels) {
    level_ = level;
    texels_ = texels;
    tiles_ = raster_.levels().tilesHolding(texels, level);
    made_.assign(area(tiles_.size), nullptr);
}

template <class Sample>
void RasterEdit::replace(const TilePart& part, std::span<const Sample> values) {
    const Rect whole = samplesOfTile(part.tile);
    TileSamples<Sample> samples;
    raster_.gather(level_, whole, samples.data(),
                   [](auto sample) { return convertSample<Sample>(sample); });

    bool changed = false;
    const IVec2 within = part.texels.corner - whole.corner;
    const auto width = static_cast<std::size_t>(part.texels.size.x);
    for (int y = 0; y < part.texels.size.y; ++y) {
        const std::span<const Sample> row = values.subspan(y * width, width);
        Sample* old = &samples[offsetOf(within + IVec2(0, y), tileSide)];
        changed = changed || !std::equal(row.begin(), row.end(), old);
        std::ranges::copy(row, old);
    }
    if (changed)
        made_[offsetOf(part.tile - tiles_.corner, tiles_.size.x)] =
            makeRasterTile(samples, raster_.levels().usedOfTile(level_, part.tile), hooks_);
}

void RasterEdit::write(const TilePart& part, std::span<const float> values) {
    assert(values.size() == area(part.texels.size));
    replace(part, values);
}

template <class Sample>
void RasterEdit::refilter(const TilePart& part) {
    Interval bounds =
        raster_.boundsOfRead(level_ - 1, texelsUnder(raster_.levels(), level_, part.texels));
    bounds.include(raster_.tile(level_, part.tile)->bounds);
    if (isEven(bounds))
        return;
    TileSamples<Sample> values;
    reduceLevel(raster_, level_, part.texels, values.data(), part.texels.size.x);
    replace<Sample>(part, values);
}

Rect RasterEdit::commit() {
    using Shared = TileTree<RasterTile>::Shared;
    Rect changed;
    const auto choose = [&](IVec2 tile, const Shared& old) -> Shared {
        Shared made = std::move(made_[offsetOf(tile - tiles_.corner, tiles_.size.x)]);
        if (!made)
            return old;
        changed = enclosing(changed, intersection(texels_, samplesOfTile(tile)));
        const bool blank = raster_.blank_ && !raster_.stored_ && isEven(made->bounds) &&
                           made->bounds.low == raster_.blank_->bounds.low;
        return blank ? nullptr : made;
    };
    raster_.update(level_, tiles_, choose);
    return changed;
}

std::optional<Raster> RasterEdit::finish() && {
    Rect changed = commit();
    if (isEmpty(changed))
        return std::nullopt;
    const Levels& levels = raster_.levels();
    for (int level = 1; level < raster_.levelCount() && !isEmpty(changed); ++level) {
        begin(level, spanning(changed.corner / 2,
                              glm::min(lastOf(changed) / 2 + 1, levels.sizeAt(level) - 1)));
        forEachTilePart(levels, level, texels_, hooks_, [&](const TilePart& part) {
            if (raster_.reduction() == Reduction::AverageSrgb)
                refilter<std::uint8_t>(part);
            else
                refilter<float>(part);
        });
        changed = commit();
    }
    return std::move(raster_);
}

} // namespace talus
