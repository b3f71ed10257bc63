#include "surface/rules.h"

#include "base/errors.h"
#include "heights/gradients.h"

namespace talus {
namespace {

constexpr float defaultSlopeSoftness = 5;

/// The arc tangent in degrees, to a thousandth, with the same bits everywhere and in vector code.
/// The polynomial is from Abramowitz and Stegun, "Handbook of Mathematical Functions", 4.4.47.
float slopeDegrees(float rise) {
    const float x = std::min(rise, 1.0f) / std::max(rise, 1.0f);
    const float s = x * x;
    const float radians =
        x *
        (0.9998660f + s * (-0.3302995f + s * (0.1801410f + s * (-0.0851330f + s * 0.0208351f))));
    const float degrees = radians * 57.29578f;
    return rise > 1 ? 90 - degrees : degrees;
}

void applyRule(const Rule& rule, float defaultSoftness, std::span<const float> values,
               std::span<float> opacity) {
    const float steepness = 1 / std::max(rule.softness.value_or(defaultSoftness), 1e-12f);
    const float low = rule.low;
    const float high = rule.high;
    for (std::size_t i = 0; i < opacity.size(); ++i) {
        const float t = saturate(1 - std::max(low - values[i], values[i] - high) * steepness);
        opacity[i] *= t * t * (3 - 2 * t);
    }
}

} // namespace

float defaultAltitudeSoftness(const HeightMapData& map, const DVec3& scale) {
    constexpr double shareOfRelief = 0.02;
    return static_cast<float>(map.relief * scale.y * shareOfRelief);
}

void GroundRules::limitByAltitude(const Rule& rule, std::span<float> opacity) {
    applyRule(rule, defaultAltitudeSoftness(map_, scale_), altitudes(), opacity);
}

void GroundRules::limitBySlope(const Rule& rule, std::span<float> opacity) {
    applyRule(rule, defaultSlopeSoftness, slopes(), opacity);
}

Resampler GroundRules::fromSamples() const {
    return {MapGrid(map_.samples(), map_.samples()), grid_, level_, rect_};
}

std::span<const float> GroundRules::altitudes() {
    if (altitudes_.empty()) {
        altitudes_ = fromSamples().read(map_.heights, scratch_);
        for (float& altitude : altitudes_)
            altitude *= static_cast<float>(scale_.y);
    }
    return altitudes_;
}

std::span<const float> GroundRules::slopes() {
    if (slopes_.empty()) {
        const Resampler resampler = fromSamples();
        const auto [x, z] = readGradients(map_, resampler.level(), resampler.rect(), scratch_);
        const Vec3 stretch = scale_.y / scale_;
        for (std::size_t i = 0; i < x.size(); ++i)
            x[i] = slopeDegrees(glm::length(Vec2(x[i] * stretch.x, z[i] * stretch.z)));
        slopes_ = resampler.apply(x, scratch_);
    }
    return slopes_;
}

Result<> checkRule(const std::optional<Rule>& rule, std::string_view name) {
    if (!rule)
        return {};
    if (!(rule->low <= rule->high))
        return invalid("the ", name, " rule must run upwards, but it is ", rule->low, " to ",
                       rule->high);
    if (const float softness = rule->softness.value_or(0); !(softness >= 0) || std::isinf(softness))
        return invalid("the ", name, " softness must be finite and not negative, but it is ",
                       softness);
    return {};
}

} // namespace talus
