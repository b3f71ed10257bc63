// A tent filter, as wide as the wider of the old and the new cells: it interpolates where there are
// to be more samples, and averages where there are to be fewer. It keeps planes and never
// overshoots.

#include "base/services.h"
#include "heights/height_map_data.h"

#include <cstring>
#include <vector>

namespace talus {
namespace {

/// The old samples that make one new one, along one axis. Their weights sum to 1.
struct Taps {
    int first = 0;
    std::vector<double> weights{};
};

Taps tapsOf(int index, int newCount, int oldCount) {
    const double last = oldCount - 1;
    const double centre = index * last / (newCount - 1);
    // The same to both sides, so that a slope is not shifted. At the border, that is not at all.
    const double reach = std::min({last / (newCount - 1), centre, last - centre});
    const int radius = static_cast<int>(reach);

    // Each point of the tent, a whole number of old cells from its centre, is interpolated.
    Taps taps{static_cast<int>(centre) - std::max(radius - 1, 0)};
    const double past = centre - std::floor(centre);
    const double width = std::max(radius, 1);
    taps.weights.resize(2 * static_cast<std::size_t>(width));
    for (std::size_t i = 0; i + 1 < taps.weights.size(); ++i) {
        const double weight =
            (width - std::abs(static_cast<double>(i + 1) - width)) / (width * width);
        taps.weights[i] += weight * (1 - past);
        taps.weights[i + 1] += weight * past;
    }
    if (past == 0)
        taps.weights.pop_back();
    return taps;
}

class Resampler {
public:
    Resampler(const HeightMap& map, IVec2 samples)
        : map_(map), rows_(samples.y), old_(static_cast<std::size_t>(map.samples().x)) {
        for (int x = 0; x < samples.x; ++x)
            columns_.push_back(tapsOf(x, samples.x, map.samples().x));
    }

    void makeNextRow(std::byte* row) {
        // Each has the weighted sum of the heights that are there, and the sum of their weights.
        std::vector<DVec2> sums(old_.size(), DVec2(0));
        const Taps down = tapsOf(nextRow_++, rows_, map_.samples().y);
        int y = down.first;
        for (const double weight : down.weights) {
            (void)map_.read({{0, y++}, {map_.samples().x, 1}}, old_);
            for (std::size_t x = 0; x < old_.size(); ++x)
                if (!std::isnan(old_[x]))
                    sums[x] += DVec2(weight * old_[x], weight);
        }
        for (const Taps& across : columns_) {
            DVec2 sum(0);
            auto x = static_cast<std::size_t>(across.first);
            for (const double weight : across.weights)
                sum += weight * sums[x++];
            const float height = sum.y > 0.5 ? static_cast<float>(sum.x / sum.y)
                                             : std::numeric_limits<float>::quiet_NaN();
            std::memcpy(row, &height, sizeof height);
            row += sizeof height;
        }
    }

private:
    const HeightMap& map_;
    int rows_;
    int nextRow_ = 0;
    std::vector<Taps> columns_;
    std::vector<float> old_;
};

} // namespace

Result<HeightMap> HeightMap::resampled(IVec2 samples, const Hooks& hooks) const {
    if (samples == data_->samples())
        return *this;
    if (samples.x < 2 || samples.y < 2)
        return invalid("a height map needs at least 2x2 samples, not ", samples);
    const ImageDesc desc{samples, 1, SampleType::Float32};
    TALUS_TRY(checkImageDesc(desc));

    const LoadWatch watch;
    Resampler resampler(*this, samples);
    const auto read = [&](std::span<std::byte> rows) {
        for (std::size_t at = 0; at < rows.size(); at += desc.rowBytes())
            resampler.makeNextRow(&rows[at]);
        return watch.check(*data_);
    };
    const Result<HeightMap> made =
        fromRows({desc, read}, {.spacing = data_->extent() / DVec2(samples - 1)}, hooks);
    TALUS_TRY(made);
    auto data = std::make_shared<HeightMapData>(dataOf(*made));
    data->range = data_->range;
    data->relief = data_->relief;
    return Internals::wrap<HeightMap>(std::move(data));
}

} // namespace talus
