#pragma once

#include <talus/image.h>
#include <talus/packing_check.h>

#include <bit>
#include <cstdint>
#include <string>
#include <vector>

namespace talus {

/// One texel of a control map: two layers, their mix, and a hole.
struct ControlWord {
    std::uint8_t base = 0;    ///< Bits 0-4: a layer's index. Its weight is 1 - blend / 255.
    std::uint8_t overlay = 0; ///< Bits 5-9: a layer's index. Its weight is blend / 255.
    std::uint8_t blend = 0;   ///< Bits 10-17.
    bool hole = false;        ///< Bit 18.

    static constexpr int layerLimit = 32;

    static constexpr ControlWord decode(std::uint32_t bits) {
        return {static_cast<std::uint8_t>(bits & 31U), static_cast<std::uint8_t>(bits >> 5U & 31U),
                static_cast<std::uint8_t>(bits >> 10U & 255U), (bits >> 18U & 1U) != 0};
    }
    constexpr std::uint32_t encode() const {
        return (base & 31U) | (overlay & 31U) << 5U | std::uint32_t{blend} << 10U |
               (hole ? 1U << 18U : 0U);
    }

    /// The float form has the same bits. It is a denormal, so never do arithmetic on it.
    static constexpr ControlWord decodeFloat(float bits) {
        return decode(std::bit_cast<std::uint32_t>(bits));
    }
    constexpr float encodeFloat() const { return std::bit_cast<float>(encode()); }

    bool operator==(const ControlWord&) const = default;
};

enum class PaintForm {
    Masks,      ///< A 16-bit grey image per layer, to be applied in order.
    WeightMaps, ///< A 16-bit grey image per layer.
    BlendMaps,  ///< 8-bit RGB images: map k holds layers 3k + 1 to 3k + 3.
    ControlMap, ///< A control word for each sample, with the holes.
};

struct ExportedPaint {
    std::vector<Image> images{}; ///< Of the paint grid's size, but for a control map.
    std::string lost{};          ///< What the form could not hold, beyond rounding. Empty: nothing.
};

} // namespace talus
