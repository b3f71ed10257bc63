// Packs maps of any size and depth into a slice. All filtering is done on linear values.

#include "slices/slice_recipe.h"

#include "base/pixels.h"
#include "base/services.h"
#include "base/srgb.h"
#include "slices/cutout.h"

#include <cstring>
#include <numeric>
#include <tuple>

namespace talus {
namespace {

/// Where one channel of a slice comes from.
struct Source {
    const Image* image = nullptr; ///< Null or empty: `fallback` everywhere.
    int channel = 0;
    bool isSrgb = false;
    float fallback = 1;

    bool exists() const { return image != nullptr && !image->empty(); }

    void readRow(int y, std::span<float> row) const {
        visitPlane(*image, channel, [&]<class Sample>(const Plane<Sample>& plane) {
            for (int x = 0; x < plane.size.x; ++x)
                row[static_cast<std::size_t>(x)] = decode(plane[{x, y}]);
        });
    }

    template <class Sample>
    float decode(Sample sample) const {
        if constexpr (std::is_same_v<Sample, std::uint8_t>)
            return isSrgb ? srgbToLinear(sample) : valueOf(sample);
        const float value = saturate(valueOf(sample));
        return isSrgb && std::is_integral_v<Sample> ? srgbToLinear(value) : value;
    }
};

Source sourceOf(const Image& image, Channel channel, bool isSrgb = false) {
    return {&image, channelIndex(image, channel), isSrgb};
}

std::array<Source, 4> sourcesOf(const SliceRecipe& recipe) {
    using enum Channel;
    const auto& [first, second, third] = recipe.images;
    if (recipe.kind == SliceKind::Finish)
        return {sourceOf(first, Red), sourceOf(second, Green), sourceOf(third, Blue), Source{}};
    if (recipe.kind == SliceKind::Normal && first.desc().channels == 2)
        return {Source{&first, 0}, Source{&first, 1}, Source{}, Source{}};
    if (recipe.kind == SliceKind::Normal)
        return {sourceOf(first, Red), sourceOf(first, Green), sourceOf(first, Blue), Source{}};

    Source height = sourceOf(second, Red);
    if (recipe.packed.empty() ? second.empty() && !isOpaque(first) : recipe.packed.desc().hasAlpha)
        height = sourceOf(first, Alpha);
    height.fallback = 0.5f;
    return {sourceOf(first, Red, true), sourceOf(first, Green, true), sourceOf(first, Blue, true),
            height};
}

/// The texels of the source, with their weights, that make each texel along one axis.
class Kernel {
public:
    Kernel(int from, int to, const SliceRecipe& recipe) {
        const double step = static_cast<double>(from) / to;
        const double radius = std::max(step, 1.0);
        const bool nearest = from == to || (recipe.filter == Filter::Nearest && from < to);
        width_ = nearest ? 1 : static_cast<std::size_t>(std::ceil(2 * radius));
        for (int texel = 0; texel < to; ++texel) {
            const double center = (texel + 0.5) * step - 0.5;
            auto source =
                static_cast<int>(nearest ? std::round(center) : std::floor(center - radius) + 1);
            float sum = 0;
            for (std::size_t i = 0; i < width_; ++i, ++source) {
                const int inside = recipe.repeats ? (source % from + from) % from
                                                  : std::clamp(source, 0, from - 1);
                const auto weight =
                    static_cast<float>(std::max(1 - std::abs(source - center) / radius, 0.0));
                taps_.push_back({static_cast<std::size_t>(inside), weight});
                sum += weight;
            }
            for (Tap& tap : std::span(taps_).last(width_))
                tap.weight /= sum;
        }
    }

    struct Tap {
        std::size_t source;
        float weight;
    };
    std::span<const Tap> operator[](std::size_t texel) const {
        return {&taps_[texel * width_], width_};
    }

private:
    std::size_t width_;
    std::vector<Tap> taps_;
};

/// Each texel is first multiplied by that of `opacity`, if that exists.
std::vector<float> resized(const Source& source, const Source& opacity, IVec2 size,
                           const SliceRecipe& recipe) {
    std::vector<float> result(area(size), source.exists() ? 0 : source.fallback);
    if (!source.exists())
        return result;
    const IVec2 from = source.image->size();
    const auto width = static_cast<std::size_t>(size.x);

    const Kernel across(from.x, size.x, recipe);
    std::vector<float> row(static_cast<std::size_t>(from.x));
    std::vector<float> opacities(opacity.exists() ? row.size() : 0);
    std::vector<float> narrowed(area({size.x, from.y}));
    for (int y = 0; y < from.y; ++y) {
        source.readRow(y, row);
        if (opacity.exists()) {
            opacity.readRow(y, opacities);
            std::ranges::transform(row, opacities, row.begin(), std::multiplies());
        }
        float* target = &narrowed[offsetOf({0, y}, size.x)];
        for (std::size_t x = 0; x < width; ++x)
            for (const Kernel::Tap& tap : across[x])
                target[x] += tap.weight * row[tap.source];
    }

    const Kernel down(from.y, size.y, recipe);
    for (std::size_t y = 0; y < static_cast<std::size_t>(size.y); ++y)
        for (const Kernel::Tap& tap : down[y])
            for (std::size_t x = 0; x < width; ++x)
                result[y * width + x] += tap.weight * narrowed[tap.source * width + x];
    return result;
}

/// In place: the next mip level ends up at the front.
void halve(std::span<float> values, IVec2 size) {
    const IVec2 half = glm::max(size / 2, 1);
    const std::size_t right = size.x > 1 ? 1 : 0;
    const std::size_t below = size.y > 1 ? static_cast<std::size_t>(size.x) : 0;
    forEachIn({IVec2(0), half}, [&](IVec2 texel) {
        const float* block = &values[offsetOf(2 * texel, size.x)];
        values[offsetOf(texel, half.x)] =
            (block[0] + block[right] + block[below] + block[below + right]) / 4;
    });
}

/// Alpha tells how widely the averaged normals spread, which shortens their mean (Toksvig,
/// "Mipmapping Normal Maps", 2005). Shaders add it to the roughness.
Vec4 renormalized(const Vec4& texel, bool hasZ) {
    Vec3 normal = Vec3(texel) * 2.0f - 1.0f;
    if (!hasZ)
        normal.z = std::sqrt(saturate(1 - normal.x * normal.x - normal.y * normal.y));
    const float length = glm::length(normal);
    return {(length > 1e-4f ? normal / length : Vec3(0, 0, 1)) * 0.5f + 0.5f, 1 - length};
}

using Planes = std::array<std::vector<float>, 4>;

Vec4 texelAt(const Planes& planes, std::size_t index) {
    return {planes[0][index], planes[1][index], planes[2][index], planes[3][index]};
}

std::array<std::uint8_t, 4> encode(Vec4 texel, SliceKind kind) {
    const auto linear = quantize<std::uint8_t>;
    if (kind == SliceKind::Color)
        return {linearToSrgb(texel.r), linearToSrgb(texel.g), linearToSrgb(texel.b),
                linear(texel.a)};
    if (kind == SliceKind::Normal)
        texel = renormalized(texel, true);
    return {linear(texel.r), linear(texel.g), linear(texel.b), linear(texel.a)};
}

std::vector<std::byte> packImages(const SliceRecipe& recipe, IVec2 size, const Hooks& hooks) {
    const std::array<Source, 4> sources = sourcesOf(recipe);
    Planes planes;
    const auto forEachChannel = [&](const auto& job) {
        parallelFor(hooks, 4, [&](int channel) { job(static_cast<std::size_t>(channel)); });
    };
    const auto forEachTexel = [&](const auto& job) {
        parallelFor(hooks, size.y, [&](int y) {
            for (int x = 0; x < size.x; ++x)
                job(offsetOf({x, y}, size.x));
        });
    };

    const bool cutsOut = recipe.alphaCutoff > 0 && sources[3].exists();
    forEachChannel([&](std::size_t c) {
        planes[c] = resized(sources[c], cutsOut && c < 3 ? sources[3] : Source{}, size, recipe);
    });
    if (recipe.kind == SliceKind::Normal) {
        forEachTexel([&](std::size_t i) {
            const Vec4 unit = renormalized(texelAt(planes, i), sources[2].exists());
            std::tie(planes[0][i], planes[1][i], planes[2][i]) = std::tie(unit.x, unit.y, unit.z);
        });
    }

    const IVec2 fullSize = size;
    const float coverage = cutsOut ? coverageOf(planes[3], size, recipe.alphaCutoff) : 0;
    std::vector<std::byte> packed;
    packed.reserve(area(size) * 8);
    while (true) {
        const std::size_t start = packed.size();
        packed.resize(start + 4 * area(size));
        const float gain = cutsOut && size != fullSize
                               ? gainForCoverage(planes[3], size, recipe.alphaCutoff, coverage)
                               : 1;
        forEachTexel([&](std::size_t i) {
            Vec4 texel = texelAt(planes, i);
            if (cutsOut && texel.a > 0)
                texel = {Vec3(texel) / texel.a, std::max(texel.a * gain, 1 / 255.0f)};
            std::memcpy(&packed[start + 4 * i], encode(texel, recipe.kind).data(), 4);
        });
        if (size == IVec2(1))
            break;
        forEachChannel([&](std::size_t c) { halve(planes[c], size); });
        size = glm::max(size / 2, 1);
    }
    if (cutsOut)
        fillClearTexels(packed, fullSize);
    return packed;
}

Result<std::vector<std::byte>> decodeLevels(const PackedSlice& slice, const Hooks& hooks) {
    const PackedSliceDesc plain{.size = slice.desc().size};
    std::vector<std::byte> levels(plain.totalBytes());
    std::span<std::byte> rest = levels;
    for (int level = 0; level < plain.mipLevels(); ++level) {
        TALUS_TRY(readDecoded(slice, level, rest.first(plain.bytesAt(level)), hooks));
        rest = rest.subspan(plain.bytesAt(level));
    }
    return levels;
}

} // namespace

SliceRecipe::SliceRecipe(SliceKind sliceKind, const Layer& layer, float cutoff)
    : kind(sliceKind),
      filter(layer.tiling.filter),
      repeats(layer.tiling.wrap == Wrap::Repeat),
      alphaCutoff(kind == SliceKind::Color ? cutoff : 0) {
    const SliceMembers members = membersOf(kind);
    for (std::size_t i = 0; i < images.size() && members.images[i] != nullptr; ++i)
        images[i] = layer.material.*members.images[i];
    packed = layer.material.*members.packed;
}

IVec2 SliceRecipe::size() const {
    if (!packed.empty())
        return packed.desc().size;
    return glm::max(images[0].size(), glm::max(images[1].size(), images[2].size()));
}

SliceSummary summarize(const SliceRecipe& recipe, const Hooks& hooks) {
    if (!recipe.packed.empty()) {
        const PackedSliceDesc& desc = recipe.packed.desc();
        return {{Vec3(*desc.mean), desc.hasAlpha ? desc.mean->a : 0.5f}, desc.hasAlpha};
    }
    if (recipe.kind == SliceKind::Normal)
        return {}; // Far away, the ground's own normal takes over.
    const std::array<Source, 4> sources = sourcesOf(recipe);
    SliceSummary summary{.hasAlpha = sources[3].exists()};
    parallelFor(hooks, 4, [&](int channel) {
        const Source& source = sources[static_cast<std::size_t>(channel)];
        if (!source.exists())
            return;
        const IVec2 size = source.image->size();
        std::vector<float> row(static_cast<std::size_t>(size.x));
        double sum = 0;
        for (int y = 0; y < size.y; ++y) {
            source.readRow(y, row);
            sum += std::reduce(row.begin(), row.end());
        }
        summary.mean[channel] = static_cast<float>(sum / static_cast<double>(area(size)));
    });
    return summary;
}

SliceSummary summarizeNormals(std::span<const std::byte> levels) {
    SliceSummary summary{.hasAlpha = true};
    int channel = 0;
    for (const std::byte value : levels.last(4))
        summary.mean[channel++] = valueOf(std::to_integer<std::uint8_t>(value));
    return summary;
}

Result<std::vector<std::byte>> pack(const SliceRecipe& recipe, IVec2 size, const Hooks& hooks) {
    if (recipe.packed.empty())
        return packImages(recipe, size, hooks);
    const PackedSliceDesc& desc = recipe.packed.desc();
    if (const std::optional<int> level = findLevel(desc, size))
        return decodeLevels(fromLevel(recipe.packed, *level), hooks);

    const int level = firstLevelWithin(desc, 2 * std::max(size.x, size.y) - 1);
    const Result<Image> image = recipe.packed.decode(level, hooks);
    TALUS_TRY(image);
    SliceRecipe decoded = recipe;
    std::fill_n(decoded.images.begin(), recipe.kind == SliceKind::Finish ? 3 : 1, *image);
    return packImages(decoded, size, hooks);
}

} // namespace talus
