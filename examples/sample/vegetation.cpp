#include "sample/vegetation.h"

#include "sample/boulder.h"
#include "sample/herbs.h"
#include "sample/trees.h"

namespace talus::examples {
namespace {

constexpr Tree spruce{
    .height = 21, .radius = 5.4f, .bareTrunk = 4.2f, .green = {0.04f, 0.072f, 0.026f}, .seed = 1};
constexpr Tree larch{
    .height = 15, .radius = 4.2f, .bareTrunk = 3.5f, .green = {0.085f, 0.115f, 0.03f}, .seed = 2};
constexpr Tree maple{
    .height = 14, .radius = 5.6f, .bareTrunk = 2.2f, .green = {0.056f, 0.095f, 0.022f}, .seed = 3};
constexpr Tree alder{.height = 2.6f, .radius = 1.9f, .green = {0.048f, 0.08f, 0.024f}, .seed = 4};

struct Species {
    FoliageLayer layer;
    std::function<Result<std::vector<FoliageMesh>>()> makeMeshes;
};

FoliageLayer asTree(FoliageLayer layer) {
    layer.slope = {0, 48};
    layer.roadClearance = 5.0f;
    layer.tiltJitter = 3;
    layer.sway = 0.08f;
    layer.tintJitter = 0.35f;
    return layer;
}

FoliageLayer asRock(FoliageLayer layer) {
    layer.slope = {0, 40};
    layer.tiltJitter = 30;
    layer.alignment = 1;
    layer.offset = -0.04f;
    layer.tintJitter = 0.2f;
    return layer;
}

FoliageLayer asHerb(FoliageLayer layer) {
    layer.slope = {0, 45};
    layer.roadClearance = -0.5f;
    layer.scale = {0.6f, 1.3f};
    layer.tiltJitter = 10;
    layer.alignment = 0.6f;
    layer.castsShadows = false;
    layer.sway = 0.8f;
    layer.tintJitter = 0.2f;
    return layer;
}

// The makers run side by side, so each is given no threads of its own.
std::vector<Species> allSpecies(const GroundCover& cover, const Habitats& on) {
    return {
        {asTree({.name = "spruces",
                 .density = 0.013f,
                 .densityMap = cover.spruces,
                 .growsOn = on.forest,
                 .scale = {0.5f, 1.3f},
                 .drawDistance = 5000.0f}),
         [] { return makeConifer(spruce, {}); }},
        {asTree({.name = "larches",
                 .density = 0.007f,
                 .densityMap = cover.larches,
                 .scale = {0.5f, 1.3f},
                 .drawDistance = 4500.0f}),
         [] { return makeConifer(larch, {}); }},
        {asTree({.name = "maples",
                 .density = 0.004f,
                 .densityMap = cover.maples,
                 .scale = {0.55f, 1.25f},
                 .drawDistance = 4000.0f}),
         [] { return makeBroadleaf(maple, {}); }},
        {asTree({.name = "shrubs",
                 .density = 0.014f,
                 .densityMap = cover.shrubs,

                 .scale = {0.45f, 1.5f},
                 .drawDistance = 1700.0f}),
         [] { return makeBroadleaf(alder, {}); }},
        {asRock({.name = "boulders",
                 .density = 0.008f,
                 .densityMap = cover.boulders,
                 .roadClearance = 3.0f,
                 .scale = {0.25f, 1.5f},
                 .drawDistance = 900.0f}),
         [&] { return makeBoulder(on.rock, {3.2f, 2.1f, 2.5f}, 5); }},
        {asRock({.name = "stones",
                 .density = 0.35f,
                 .densityMap = cover.stones,
                 .roadClearance = 0.0f,
                 .scale = {0.25f, 1.4f},
                 .drawDistance = 90.0f}),
         [&] { return makeBoulder(on.rock, {0.55f, 0.3f, 0.42f}, 6); }},
        {asHerb({.name = "grass", .density = 7, .growsOn = on.meadow, .drawDistance = 70.0f}),
         [] { return makeHerb(Herb::Grass, {}); }},
        {asHerb(
             {.name = "tussocks", .density = 0.22f, .growsOn = on.meadow, .drawDistance = 320.0f}),
         [] { return makeHerb(Herb::Tussock, {}); }},
        {asHerb(
             {.name = "reeds", .density = 1.6f, .densityMap = cover.reeds, .drawDistance = 300.0f}),
         [] { return makeHerb(Herb::Reeds, {}); }},
        {asHerb({.name = "buttercups",
                 .density = 0.7f,
                 .densityMap = cover.buttercups,
                 .growsOn = on.meadow,
                 .drawDistance = 70.0f}),
         [] { return makeHerb(Herb::Buttercups, {}); }},
        {asHerb({.name = "lupins",
                 .density = 0.7f,
                 .densityMap = cover.lupins,
                 .growsOn = on.meadow,
                 .altitude = {0, 500},
                 .drawDistance = 90.0f}),
         [] { return makeHerb(Herb::Lupins, {}); }},
        {asHerb({.name = "woodland grass",
                 .density = 1.6f,
                 .growsOn = on.forest,
                 .drawDistance = 70.0f}),
         [] { return makeHerb(Herb::Grass, {}); }},
        {asHerb({.name = "ferns", .density = 0.4f, .growsOn = on.forest, .drawDistance = 160.0f}),
         [] { return makeHerb(Herb::Fern, {}); }}};
}

} // namespace

Result<> addVegetation(Terrain& terrain, const GroundCover& cover, const Habitats& habitats,
                       const Hooks& hooks) {
    std::vector<Species> species = allSpecies(cover, habitats);
    std::vector<Result<std::vector<FoliageMesh>>> meshes(species.size(),
                                                         std::vector<FoliageMesh>());
    forEachJob(species.size(), hooks,
               [&](std::size_t index) { meshes[index] = species[index].makeMeshes(); });
    for (std::size_t index = 0; index < species.size(); ++index) {
        TALUS_TRY(meshes[index]);
        species[index].layer.meshes = *meshes[index];
        species[index].layer.seed = static_cast<std::uint32_t>(index);
        TALUS_TRY(terrain.addFoliage(species[index].layer));
    }
    return {};
}

} // namespace talus::examples
