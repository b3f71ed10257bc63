#pragma once

#include "base/errors.h"
#include "base/levels.h"
#include "base/pixels.h"
#include "heights/stand_ins.h"

#include <vector>

namespace talus {

/// Goes down a grey image by the 65 rows of one row of tiles, and gives missing samples stand-ins.
/// It reads one band ahead, so a stand-in is the nearest sample unless that is further below.
template <class Sample>
class Bands {
public:
    Bands(const ImageRows& source, std::optional<double> nodata)
        : source_(source),
          isMissing_(nodata),
          width_(static_cast<std::size_t>(source.desc.size.x)),
          samples_(width_ * static_cast<std::size_t>(std::min(heldAtMost, source.desc.size.y))) {}

    /// Moves to the next band, or at first to the top one.
    Result<> advance() {
        // The row that two bands share must be the same in both.
        const std::size_t settled = held_ > 0 && !isBlank() ? width_ : 0;
        if (held_ > 0)
            dropBand();
        const std::size_t first = held_;
        held_ = width_ * static_cast<std::size_t>(std::min(heldAtMost, source_.desc.size.y - top_));
        const std::span<Sample> fresh = std::span(samples_).subspan(first, held_ - first);
        if (!fresh.empty())
            TALUS_TRY(read(fresh));
        markMissing(first);
        if (hasMissing())
            spreadStandIns(std::span(samples_).first(held_), distances_, width_, settled);
        return {};
    }

    /// The samples of the image that the band has.
    Rect rect() const {
        const IVec2 size = source_.desc.size;
        return {{0, top_}, {size.x, std::min(tileSide, size.y - top_)}};
    }
    Plane<Sample> plane() const { return {samples_.data(), rect().size}; }

    /// False if no sample of the band is missing. It may be true for a few that follow one that is.
    bool hasMissing() const { return top_ <= lastMissingRow_; }
    /// Whether no real sample has been met yet, so that there are no stand-ins either.
    bool isBlank() const { return hasMissing() && distances_[0] == unreached; }

    /// Both are only for samples of a band that has missing ones.
    bool isMissing(IVec2 sample) const { return *distanceOf(sample) != 0; }
    bool anyMissingIn(const Rect& samples) const {
        std::uint32_t found = 0;
        for (int y = 0; y < samples.size.y; ++y)
            for (const std::uint32_t distance : std::span(distanceOf(samples.corner + IVec2(0, y)),
                                                          static_cast<std::size_t>(samples.size.x)))
                found |= distance;
        return found != 0;
    }

private:
    static constexpr int heldAtMost = tileSide + tileCells;

    const std::uint32_t* distanceOf(IVec2 sample) const {
        return &distances_[offsetOf(sample - IVec2(0, top_), source_.desc.size.x)];
    }

    void dropBand() {
        const auto dropped = static_cast<std::ptrdiff_t>(width_) * tileCells;
        const auto held = static_cast<std::ptrdiff_t>(held_);
        std::copy(samples_.begin() + dropped, samples_.begin() + held, samples_.begin());
        if (!distances_.empty())
            std::copy(distances_.begin() + dropped, distances_.begin() + held, distances_.begin());
        held_ -= width_ * tileCells;
        top_ += tileCells;
    }

    Result<> read(std::span<Sample> rows) {
        const auto channels = static_cast<std::size_t>(source_.desc.channels);
        if (channels == 1)
            return source_.read(std::as_writable_bytes(rows));
        std::vector<Sample> pixels(width_ * channels);
        for (; !rows.empty(); rows = rows.subspan(width_)) {
            TALUS_TRY(source_.read(std::as_writable_bytes(std::span(pixels))));
            if (!isGrey(Plane<Sample>{pixels.data(), {source_.desc.size.x, 1}, channels}))
                return invalid("heights need a grey image, but this one is in colour");
            for (std::size_t x = 0; x < width_; ++x)
                rows[x] = pixels[x * channels];
        }
        return {};
    }

    void markMissing(std::size_t first) {
        const MissingTest<Sample> isMissing = isMissing_; // A copy, so that the loops vectorise.
        for (std::size_t row = first; isMissing.canPass() && row < held_; row += width_) {
            const std::span<const Sample> samples(&samples_[row], width_);
            int found = 0;
            for (const Sample sample : samples)
                found |= int{isMissing(sample)};
            if (found != 0) {
                lastMissingRow_ = top_ + static_cast<int>(row / width_);
                distances_.resize(samples_.size());
            }
            if (!distances_.empty())
                std::ranges::transform(samples, &distances_[row],
                                       [=](Sample it) { return isMissing(it) ? unreached : 0; });
        }
    }

    const ImageRows& source_;
    MissingTest<Sample> isMissing_;
    std::size_t width_;
    int top_ = 0;
    std::size_t held_ = 0; ///< Samples, in whole rows from top_.
    std::vector<Sample> samples_;
    std::vector<std::uint32_t> distances_; ///< Empty until a sample is missing.
    int lastMissingRow_ = -1;
};

} // namespace talus
