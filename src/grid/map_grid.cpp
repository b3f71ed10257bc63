#include "grid/map_grid.h"

namespace talus {

Resampler::Resampler(const MapGrid& source, const MapGrid& target, int targetLevel,
                     const Rect& targetRect)
    : source_(source),
      target_(target),
      targetLevel_(targetLevel),
      targetRect_(targetRect),
      level_(targetLevel),
      rect_(targetRect) {
    if (source == target)
        return;
    const DVec2 finer = source.texelsAcross() / target.texelsAcross();
    level_ = std::clamp(targetLevel + std::ilogb(std::max(finer.x, finer.y)), 0,
                        source.levels.count() - 1);
    const IVec2 last = lastOf(targetRect);
    rect_ = spanning({tap(0, targetRect.corner.x).first, tap(1, targetRect.corner.y).first},
                     {tap(0, last.x).first + 1, tap(1, last.y).first + 1});
}

Resampler::Tap Resampler::tap(int axis, int targetIndex) const {
    const DVec2 texel(target_.levels.finePosition(axis, targetIndex, targetLevel_));
    const double position =
        std::clamp(source_.toTexel(target_.toUv(texel))[axis], 0.0, source_.size()[axis] - 1.0);
    const int first = static_cast<int>(position) >> level_;
    const int from = source_.levels.finePosition(axis, first, level_);
    const int to = source_.levels.finePosition(axis, first + 1, level_);
    return {first, to > from ? static_cast<float>((position - from) / (to - from)) : 0.0f};
}

std::span<float> Resampler::apply(std::span<float> values, Scratch& scratch) const {
    if (source_ == target_)
        return values;
    const std::span<Tap> columns = scratch.take<Tap>(static_cast<std::size_t>(targetRect_.size.x));
    for (std::size_t x = 0; x < columns.size(); ++x)
        columns[x] = tap(0, targetRect_.corner.x + static_cast<int>(x));

    const auto mix = [](float a, float b, float fraction) { return a + (b - a) * fraction; };
    const std::span<float> result = scratch.take<float>(area(targetRect_.size));
    float* next = result.data();
    for (int y = 0; y < targetRect_.size.y; ++y) {
        const Tap row = tap(1, targetRect_.corner.y + y);
        for (const Tap& column : columns) {
            const float* above =
                &values[offsetOf(IVec2(column.first, row.first) - rect_.corner, rect_.size.x)];
            const float* below = above + rect_.size.x;
            *next++ = mix(mix(above[0], above[1], column.fraction),
                          mix(below[0], below[1], column.fraction), row.fraction);
        }
    }
    return result;
}

} // namespace talus
