#pragma once

#include "render/draw_uniforms.h"

namespace talus {

/// Culls one terrain's foliage for one view, and describes the draws of what is left.
class FoliageDraws {
public:
    /// One of a layer's meshes.
    struct Subject {
        const ResidentTerrain& terrain;
        const FrameView& seen;
        const FoliageStand& stand;
        std::size_t mesh = 0;

        const FoliageStand::Look& look() const { return stand.looks[mesh]; }
        /// The distance from which it is drawn, and that from which it no longer is.
        DVec2 span() const;
    };

    static Shading shadingOf(const Subject& subject);
    static gpu::TalusFoliage describe(const Subject& subject);

    /// Appends the batches that may be seen, front to back, and gives the count of their plants.
    std::size_t addBatches(const Subject& subject, std::vector<glm::ivec4>& batches);

private:
    struct Visible {
        const FoliageCell* cell = nullptr;
        double distance = 0;
        unsigned crossed = 0; ///< The planes and distances that its clumps must be tested against.
    };

    std::vector<Visible> visible_;
};

} // namespace talus
