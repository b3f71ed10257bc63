#include "viewer/document/nursery.h"

#include "sample/boulder.h"
#include "sample/herbs.h"
#include "sample/materials.h"
#include "sample/trees.h"

#include <glm/common.hpp>

namespace talus::examples {
namespace {

FoliageLayer treesOf(const char* name, const Result<std::vector<FoliageMesh>>& meshes) {
    FoliageLayer layer = foliageOf(name, orThrow(meshes));
    layer.sway = 0.08f;
    return layer;
}

FoliageLayer makeSpruces(const Hooks& hooks) {
    return treesOf("spruces", makeConifer({20, 4.5f, 4, {0.04f, 0.075f, 0.028f}}, hooks));
}

FoliageLayer makeMaples(const Hooks& hooks) {
    return treesOf("maples", makeBroadleaf({13, 5.5f, 2, {0.07f, 0.12f, 0.025f}}, hooks));
}

FoliageLayer makeBoulders(const Hooks& hooks) {
    FoliageLayer layer = foliageOf(
        "boulders",
        orThrow(makeBoulder(orThrow(makeMaterials(hooks)).rock.material, {3, 2, 2.5f}, 1)));
    layer.density /= 10;
    layer.scale.low = 0.2f;
    layer.tiltJitter = 30;
    return layer;
}

constexpr auto plants = std::to_array<Choice<MakePlant>>({
    {"Spruces", makeSpruces},
    {"Maples", makeMaples},
    {"Boulders", makeBoulders},
    {"Grass",
     [](const Hooks& hooks) { return foliageOf("grass", orThrow(makeHerb(Herb::Grass, hooks))); }},
    {"Ferns",
     [](const Hooks& hooks) { return foliageOf("ferns", orThrow(makeHerb(Herb::Fern, hooks))); }},
});

} // namespace

std::span<const Choice<MakePlant>> builtInPlants() {
    return plants;
}

FoliageLayer foliageOf(const std::string& name, const std::vector<FoliageMesh>& meshes) {
    Vec3 reach(0);
    for (const Vec3& position : meshes.at(0).mesh.desc().positions) {
        reach = glm::max(reach, glm::abs(position));
    }
    const float width = std::max({2 * reach.x, 2 * reach.z, 0.3f});
    const bool isHerb = meshes[0].rounding > 0 && reach.y < 1.5f;
    return {.name = name,
            .density = (isHerb ? 2.0f : 0.3f) / (width * width),
            .slope = {0, 35},
            .scale = {0.7f, 1.3f},
            .alignment = isHerb ? 0.7f : 0.0f,
            .meshes = meshes,
            .castsShadows = !isHerb,
            .sway = isHerb ? 0.8f : 0.0f,
            .tintJitter = 0.25f};
}

} // namespace talus::examples
