#pragma once

// Plain arrays to make terrains of, and the plain formulas to hold them against.

#include "support/results.h"

#include <talus/query.h>

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <random>

namespace talus::test {

template <class Visit>
void forEachPlace(IVec2 size, const Visit& visit) {
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x)
            visit(IVec2(x, y));
}

template <class Sample>
constexpr SampleType sampleTypeOf() {
    if (std::is_floating_point_v<Sample>)
        return SampleType::Float32;
    if (std::is_signed_v<Sample>)
        return SampleType::Int16;
    return sizeof(Sample) == 1   ? SampleType::UInt8
           : sizeof(Sample) == 2 ? SampleType::UInt16
                                 : SampleType::UInt32;
}

/// pixelAt(x, y) gives a number, or a vector with a component for each channel.
template <class Sample = std::uint8_t, class PixelAt>
Image makeImage(IVec2 size, const PixelAt& pixelAt) {
    std::vector<Sample> samples;
    forEachPlace(size, [&](IVec2 place) {
        const auto pixel = pixelAt(place.x, place.y);
        if constexpr (std::is_arithmetic_v<decltype(pixel)>)
            samples.push_back(static_cast<Sample>(pixel));
        else
            for (int channel = 0; channel < pixel.length(); ++channel)
                samples.push_back(static_cast<Sample>(pixel[channel]));
    });
    const int channels = static_cast<int>(samples.size()) / (size.x * size.y);
    return unwrap(
        Image::create({size, channels, sampleTypeOf<Sample>()}, std::as_bytes(std::span(samples))));
}

template <class Pixel>
Image evenImage(const Pixel& pixel, IVec2 size = {2, 2}) {
    return makeImage(size, [&](int, int) { return pixel; });
}

template <class Sample = std::uint8_t, class PixelAt>
Mask makeMask(IVec2 size, const PixelAt& pixelAt) {
    return unwrap(Mask::create(makeImage<Sample>(size, pixelAt)));
}

/// A number from 0 to 1 that looks random, and depends only on its arguments.
inline double noise(int x, int y, unsigned seed = 0) {
    std::uint32_t bits = static_cast<unsigned>(x) * 374761393U +
                         static_cast<unsigned>(y) * 668265263U + seed * 2246822519U + 1;
    bits = (bits ^ bits >> 13U) * 1274126177U;
    return (bits ^ bits >> 16U) / 4294967295.0;
}

class Dice {
public:
    double operator()(double low, double high) {
        return low + (high - low) * (static_cast<double>(engine_()) / std::mt19937::max());
    }

private:
    std::mt19937 engine_{20261225};
};

inline double hills(int x, int y) {
    return 9 * std::sin(x * 0.07) * std::cos(y * 0.05) + 2 * std::sin(x * 0.31 + y * 0.23) +
           0.4 * noise(x, y);
}

/// For a map of 513 x 513.
inline double wallAndSpikes(int x, int y) {
    if (x >= 200 && x <= 203)
        return 1000;
    return x > 260 && noise(x, y) > 0.99 ? 300 * noise(y, x) : 0;
}

inline Rotation turned(double degrees, const DVec3& axis) {
    return glm::angleAxis(glm::radians(degrees), glm::normalize(axis));
}

/// Heights in metres, and their two-triangle surface.
struct Field {
    Image image;
    DVec2 spacing{1};

    template <class HeightAt>
    Field(IVec2 size, const HeightAt& heightAt, const DVec2& step = DVec2(1))
        : image(makeImage<float>(size, heightAt)), spacing(step) {}

    IVec2 size() const { return image.size(); }
    DVec2 extent() const { return DVec2(size() - 1) * spacing; }
    double operator[](IVec2 sample) const {
        return reinterpret_cast<const float*>(
            image.pixels().data())[sample.y * size().x + sample.x];
    }

    Terrain terrain(const TerrainDesc& desc = {}, const Hooks& hooks = {}) const {
        return unwrap(
            Terrain::create(unwrap(HeightMap::create(image, {.spacing = spacing})), desc, hooks));
    }

    DVec3 vertex(IVec2 sample) const {
        const DVec2 flat = DVec2(sample) * spacing - extent() / 2.0;
        return {flat.x, (*this)[sample], flat.y};
    }
    DVec2 gridAt(double x, double z) const { return (DVec2(x, z) + extent() / 2.0) / spacing; }

    double heightAtGrid(const DVec2& grid) const {
        const IVec2 cell = glm::min(IVec2(grid), size() - 2);
        const DVec2 f = grid - DVec2(cell);
        const double first = (*this)[cell];
        const double last = (*this)[cell + 1];
        const double right = (*this)[cell + IVec2(1, 0)];
        const double below = (*this)[cell + IVec2(0, 1)];
        return f.x >= f.y ? first + (right - first) * f.x + (last - right) * f.y
                          : first + (below - first) * f.y + (last - below) * f.x;
    }
    double heightAt(double x, double z) const { return heightAtGrid(gridAt(x, z)); }

    DVec3 sampleNormal(IVec2 sample) const {
        const auto span = [&](IVec2 step) {
            return vertex(glm::min(sample + step, size() - 1)) - vertex(glm::max(sample - step, 0));
        };
        return glm::normalize(glm::cross(span({0, 1}), span({1, 0})));
    }

    DVec3 smoothNormalAt(double x, double z) const {
        const IVec2 cell = glm::min(IVec2(gridAt(x, z)), size() - 2);
        const DVec2 f = gridAt(x, z) - DVec2(cell);
        const auto row = [&](int down) {
            return glm::mix(sampleNormal(cell + IVec2(0, down)),
                            sampleNormal(cell + IVec2(1, down)), f.x);
        };
        return glm::normalize(glm::mix(row(0), row(1), f.y));
    }

    /// The least t at which origin + t * direction meets a triangle from either side, or infinity.
    double castRay(const DVec3& origin, const DVec3& direction) const {
        double nearest = HUGE_VAL;
        forEachPlace(size() - 1, [&](IVec2 cell) {
            // Quickly pass over cells that the ray misses when seen from above.
            const DVec2 toCell =
                (DVec2(cell) + 0.5) * spacing - extent() / 2.0 - DVec2(origin.x, origin.z);
            if (std::abs(toCell.x * direction.z - toCell.y * direction.x) >
                spacing.x * std::abs(direction.z) + spacing.y * std::abs(direction.x))
                return;
            const DVec3 a = vertex(cell);
            const DVec3 diagonal = vertex(cell + 1) - a;
            for (const IVec2 beside : {IVec2(1, 0), IVec2(0, 1)}) {
                const DVec3 hit =
                    glm::inverse(glm::dmat3(vertex(cell + beside) - a, diagonal, -direction)) *
                    (origin - a);
                if (hit.x >= 0 && hit.y >= 0 && hit.x + hit.y <= 1 && hit.z >= 0)
                    nearest = std::min(nearest, hit.z);
            }
        });
        return nearest;
    }
};

inline Field flatField(IVec2 size, const DVec2& spacing = DVec2(1)) {
    return {size, [](int, int) { return 0; }, spacing};
}

// NOLINTNEXTLINE: GoogleMock names matchers like types.
MATCHER_P2(IsNear, expected, tolerance, "") {
    double distance = 0;
    for (int i = 0; i < arg.length(); ++i) {
        distance += std::pow(static_cast<double>(arg[i]) - expected[i], 2);
        *result_listener << '\n' << arg[i] << " against " << expected[i];
    }
    return std::sqrt(distance) <= tolerance;
}

} // namespace talus::test
