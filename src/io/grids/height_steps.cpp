#include "io/grids/height_steps.h"

#include "base/pixels.h"
#include "base/services.h"

#include <cstring>
#include <vector>

namespace talus::io {
namespace {

constexpr double lastStep = 65535;

/// The nearest step; 0 for NaN, and for a range with no extent.
std::uint16_t stepOf(double height, const HeightRange& range) {
    const double step = (height - range.low) / (range.high - range.low) * lastStep;
    return static_cast<std::uint16_t>(step > 0 ? std::round(std::min(step, lastStep)) : 0);
}

float heightOfStep(std::uint16_t step, const HeightRange& range) {
    return static_cast<float>(range.low +
                              (range.high - range.low) * (step * unitOf<std::uint16_t>));
}

template <class Sample, class Convert>
ImageRows rowsOfHeights(const HeightMap& map, SampleType type, const Convert& convert) {
    const int width = map.samples().x;
    return {{map.samples(), 1, type},
            [map, width, convert, y = 0, heights = std::vector<float>(area({width, 1}))](
                std::span<std::byte> rows) mutable -> Result<> {
                for (std::size_t at = 0; at < rows.size(); ++y) {
                    TALUS_TRY(map.read({{0, y}, {width, 1}}, heights));
                    for (const float height : heights) {
                        const Sample sample = convert(height);
                        std::memcpy(&rows[at], &sample, sizeof sample);
                        at += sizeof sample;
                    }
                }
                return {};
            }};
}

} // namespace

Result<HeightSurvey> survey(const HeightMap& map, const Hooks& hooks) {
    constexpr std::string_view task = "Measuring heights";
    constexpr int rowsPerReport = 64;
    const IVec2 size = map.samples();
    const HeightRange own = map.range();
    HeightSurvey result;
    Interval extremes;
    std::vector<float> heights(static_cast<std::size_t>(size.x));
    for (int y = 0; y < size.y; ++y) {
        if (y % rowsPerReport == 0) {
            TALUS_TRY(
                reportProgress(hooks, task, static_cast<float>(y) / static_cast<float>(size.y)));
        }
        TALUS_TRY(map.read({{0, y}, {size.x, 1}}, heights));
        for (const float height : heights) {
            if (std::isnan(height)) {
                ++result.missing;
                continue;
            }
            extremes.include({height, height});
            result.isOnSteps = result.isOnSteps && heightOfStep(stepOf(height, own), own) == height;
        }
    }
    result.extremes = {extremes.low, extremes.high};
    TALUS_TRY(reportProgress(hooks, task, 1));
    return result;
}

ImageRows rowsInMetres(const HeightMap& map) {
    return rowsOfHeights<float>(map, SampleType::Float32, [](float height) { return height; });
}

ImageRows rowsInSteps(const HeightMap& map, const HeightRange& range, bool isOnSteps) {
    // Counted in the map's own steps, the rounding of floats cannot make two of them one.
    const auto exact = [isOnSteps, own = map.range()](double height) -> double {
        return isOnSteps && !std::isnan(height) ? stepOf(height, own) : height;
    };
    const HeightRange ends{exact(range.low), exact(range.high)};
    return rowsOfHeights<std::uint16_t>(map, SampleType::UInt16, [exact, ends](float height) {
        return stepOf(exact(height), ends);
    });
}

} // namespace talus::io
