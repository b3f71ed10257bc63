#pragma once

#include "foliage/grower.h"
#include "render/tables.h"

namespace talus {

/// What is known of some instances without reading them.
struct PlantBounds {
    Vec3 low{std::numeric_limits<float>::max()}; ///< Of their feet. x and z are within their cell.
    Vec3 high{std::numeric_limits<float>::lowest()};
    float largest = 0; ///< Of their scales.

    void include(const PlantBounds& other) {
        *this = {glm::min(low, other.low), glm::max(high, other.high),
                 std::max(largest, other.largest)};
    }
};

/// The instances of one cell in the tables. Those that follow each other stand close together.
struct PackedPlants {
    static constexpr int clumpSize = 16;

    Tables::Block records{}; ///< A TalusPlant each.
    PlantBounds bounds{};
    std::vector<PlantBounds> clumps{}; ///< For each `clumpSize` of them.
};

/// It keeps its memory from cell to cell.
class PlantPacker {
public:
    /// Starts on a square of scaled space.
    void begin(const DVec2& corner, double width);
    void add(std::span<const Plant> plants);
    std::size_t count() const { return added_.size(); }
    /// None if the tables have no room below the address `limit`.
    std::optional<PackedPlants> store(Tables& tables, std::size_t limit);

private:
    DVec2 corner_{0};
    double width_ = 1;
    std::vector<gpu::TalusPlant> added_;
    std::vector<gpu::TalusPlant> sorted_;
};

} // namespace talus
