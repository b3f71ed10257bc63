#pragma once

#include "grid/map_grid.h"
#include "heights/height_map_data.h"

#include <talus/layer.h>

namespace talus {

/// Judges the ground under a rectangle of a level of a grid by rules. It reads slopes and altitudes
/// when a rule first needs them.
class GroundRules {
public:
    /// `scale` is the terrain's. `map` and `scratch` must outlive it.
    GroundRules(const HeightMapData& map, const DVec3& scale, const MapGrid& grid, int level,
                const Rect& rect, Scratch& scratch)
        : map_(map), scale_(scale), grid_(grid), level_(level), rect_(rect), scratch_(scratch) {}

    /// These multiply `opacity`, given row by row, by how well each texel meets the rule.
    void limitByAltitude(const Rule& rule, std::span<float> opacity);
    void limitBySlope(const Rule& rule, std::span<float> opacity);

private:
    Resampler fromSamples() const;
    std::span<const float> altitudes();
    std::span<const float> slopes();

    const HeightMapData& map_;
    DVec3 scale_;
    MapGrid grid_;
    int level_;
    Rect rect_;
    Scratch& scratch_;
    std::span<float> altitudes_;
    std::span<float> slopes_;
};

/// For a rule that gives none. `scale` is the terrain's.
float defaultAltitudeSoftness(const HeightMapData& map, const DVec3& scale);

/// `name` is for the message.
Result<> checkRule(const std::optional<Rule>& rule, std::string_view name);

} // namespace talus
