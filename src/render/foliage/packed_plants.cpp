#include "render/foliage/packed_plants.h"

#include "render/mesh_vertices.h"

#include <bit>
#include <numeric>

namespace talus {
namespace {

constexpr double placesAcross = 65536;
constexpr std::uint32_t curveSide = 16;

/// For each square of a grid, row by row, its number along Hilbert's curve.
constexpr auto hilbertOrder = [] {
    std::array<std::uint8_t, std::size_t{curveSide} * curveSide> order{};
    for (std::uint32_t square = 0; square < order.size(); ++square) {
        std::uint32_t x = square % curveSide;
        std::uint32_t y = square / curveSide;
        std::uint32_t number = 0;
        for (std::uint32_t half = curveSide / 2; half > 0; half /= 2) {
            const bool right = (x & half) != 0;
            const bool far = (y & half) != 0;
            number = 4 * number + (far ? (right ? 2 : 1) : (right ? 3 : 0));
            if (!far)
                y = std::exchange(x, right ? ~y : y) ^ (right ? ~0U : 0U);
        }
        order[square] = static_cast<std::uint8_t>(number);
    }
    return order;
}();

std::size_t squareOf(const gpu::TalusPlant& plant) {
    return hilbertOrder[(plant.place >> 28U) * curveSide + (plant.place >> 12U & 15U)];
}

std::uint32_t packYaw(double degrees) {
    const double turns = degrees / 360;
    return (static_cast<std::uint32_t>((turns - std::floor(turns)) * 0x1p17) + 1) / 2 & 0xFFFFU;
}

std::uint32_t packScale(float scale) {
    constexpr std::uint32_t half = 1U << (gpu::talusScaleShift - 1);
    const std::uint32_t bits = (std::bit_cast<std::uint32_t>(scale) + half) >> gpu::talusScaleShift;
    return std::max(bits, gpu::talusScaleBias) - gpu::talusScaleBias;
}

PlantBounds boundsOfPlant(const gpu::TalusPlant& plant, float step) {
    const Vec2 place = (Vec2(plant.place & 0xFFFFU, plant.place >> 16U) + 0.5f) * step;
    const Vec3 foot(place.x, std::bit_cast<float>(plant.height), place.y);
    const std::uint32_t scale = ((plant.pose >> 16U) + gpu::talusScaleBias) << gpu::talusScaleShift;
    return {foot, foot, std::bit_cast<float>(scale)};
}

} // namespace

void PlantPacker::begin(const DVec2& corner, double width) {
    corner_ = corner;
    width_ = width;
    added_.clear();
}

void PlantPacker::add(std::span<const Plant> plants) {
    const double perMeter = placesAcross / width_;
    for (const Plant& plant : plants) {
        const glm::uvec2 place(glm::clamp((DVec2(plant.foot.x, plant.foot.z) - corner_) * perMeter,
                                          0.0, placesAcross - 1));
        const auto share = static_cast<std::uint32_t>(saturate(plant.share) * 255);
        added_.push_back(
            {.height = std::bit_cast<std::uint32_t>(static_cast<float>(plant.foot.y)),
             .place = place.x | place.y << 16U,
             .stance = packDirection({plant.up.x, plant.up.z, plant.up.y}, 12) | share << 24U,
             .pose = packYaw(plant.yaw) | packScale(plant.scale) << 16U});
    }
}

std::optional<PackedPlants> PlantPacker::store(Tables& tables, std::size_t limit) {
    std::array<std::uint32_t, hilbertOrder.size()> next{};
    for (const gpu::TalusPlant& plant : added_)
        ++next[squareOf(plant)];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
    sorted_.resize(added_.size());
    for (const gpu::TalusPlant& plant : added_)
        sorted_[next[squareOf(plant)]++] = plant;

    std::optional<Tables::Block> records = tables.store(std::as_bytes(std::span(sorted_)), limit);
    if (!records)
        return std::nullopt;
    constexpr std::size_t clumpSize = PackedPlants::clumpSize;
    PackedPlants packed{*std::move(records)};
    packed.clumps.resize((sorted_.size() + clumpSize - 1) / clumpSize);
    const auto step = static_cast<float>(width_ / placesAcross);
    for (std::size_t index = 0; index < sorted_.size(); ++index)
        packed.clumps[index / clumpSize].include(boundsOfPlant(sorted_[index], step));
    for (const PlantBounds& clump : packed.clumps)
        packed.bounds.include(clump);
    return packed;
}

} // namespace talus
