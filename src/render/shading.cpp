// The variants of the shaders. A variant's bits only let code be compiled out: each is also tested
// as the shader runs, so a variant with more bits draws the same picture, more slowly.

#include "render/shading.h"

#include <bit>

namespace talus {
namespace {

constexpr std::uint32_t placing = gpu::talusMeshTerrains | gpu::talusFoliage;
constexpr std::uint32_t onlyOfMeshes =
    placing | gpu::talusCube | gpu::talusUv | gpu::talusTwoSided | gpu::talusCutout;
constexpr std::uint32_t onlyOfPatches =
    gpu::talusDisplaced | gpu::talusHoles | gpu::talusColorMap | gpu::talusPaint;
constexpr std::uint32_t discarding = gpu::talusHoles | gpu::talusTwoSided | gpu::talusCutout;

bool standsIn(const Shading& compiled, const Shading& wanted) {
    return compiled.program == wanted.program && compiled.clockwise == wanted.clockwise &&
           (compiled.variant | gpu::talusAllFeatures) == (wanted.variant | gpu::talusAllFeatures) &&
           (compiled.variant & wanted.variant) == wanted.variant;
}

} // namespace

Shading shownAs(Shading shading, Show show, Faces faces) {
    const bool showsMaterial = show == Show::Lit || show == Show::Albedo || show == Show::Normal;
    // Displaced vertices must land in every pass just where they do in the others.
    if (!showsMaterial && (shading.variant & gpu::talusDisplaced) == 0)
        shading.variant &= (shading.variant & gpu::talusCutout) != 0
                               ? ~(gpu::talusNormalMaps | gpu::talusFinishMaps)
                               : discarding | placing;
    shading.twoSided = faces == Faces::Both || (shading.variant & gpu::talusTwoSided) != 0;
    if (faces == Faces::Both)
        shading.variant &= ~gpu::talusTwoSided; // Which would discard the backs of other layers.
    shading.clockwise = shading.clockwise != (faces == Faces::Back);
    shading.needsFragments = show != Show::Depth || (shading.variant & discarding) != 0;
    shading.variant |= (shading.program == Program::Mesh ? gpu::talusMeshProgram : 0) |
                       static_cast<std::uint32_t>(show) << gpu::talusChoiceShift;
    return shading;
}

std::vector<Shading> shadingsToCompile(std::span<const Shading> seen, Show show, Faces faces) {
    std::vector<Shading> shadings;
    const auto add = [&](const Shading& shading) {
        if (const Shading shown = shownAs(shading, show, faces);
            std::ranges::find(shadings, shown) == shadings.end())
            shadings.push_back(shown);
    };
    std::ranges::for_each(seen, add);
    for (const bool clockwise : {false, true}) {
        add({Program::Patches, gpu::talusAllFeatures & ~onlyOfMeshes, clockwise});
        add({Program::Mesh, gpu::talusAllFeatures & ~onlyOfPatches, clockwise});
    }
    return shadings;
}

std::optional<std::size_t> findShading(std::span<const Shading> compiled, const Shading& wanted) {
    std::optional<std::size_t> best;
    for (std::size_t index = 0; index < compiled.size(); ++index)
        if (standsIn(compiled[index], wanted) &&
            (!best ||
             std::popcount(compiled[index].variant) < std::popcount(compiled[*best].variant)))
            best = index;
    return best;
}

} // namespace talus
