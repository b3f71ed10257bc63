// What a host tells any renderer.

#include "host.h"

#include <talus/frame.h>
#include <talus/view.h>

namespace host {

static_assert(countsUp({DepthRange::ZeroToOne, DepthRange::OneToZero, DepthRange::MinusOneToOne}));
static_assert(countsUp({Quality::Lowest, Quality::Low, Quality::Medium, Quality::High}));
static_assert(countsUp({Show::Lit, Show::Albedo, Show::Normal, Show::Lod, Show::Wireframe,
                        Show::Motion, Show::Depth}));
static_assert(countsUp({Faces::Front, Faces::Back, Faces::Both}));

View viewFromAbove() {
    return {.camera = cameraAbove(),
            .cullingCamera = cameraAbove(),
            .lodCamera = cameraAbove(),
            .cellPixels = 0,
            .jitter = {0.001f, 0},
            .mipBias = -0.5f,
            .depthOnly = false};
}

Frame frameOf(const Terrain& terrain, const MeshTerrain& mesh, const View& view) {
    const Lighting lighting{.sunDirection = Vec3(0, 1, 0),
                            .sunColor = Vec3(2),
                            .skyColor = Vec3(0.3f),
                            .groundColor = Vec3(0.1f),
                            .hazeColor = Vec3(0.7f),
                            .hazeDensity = 1e-4f,
                            .hazeBase = 0,
                            .hazeHeight = 1000};
    return {.number = 1,
            .origin = DVec3(0),
            .terrains = {&terrain, 1},
            .meshTerrains = {&mesh, 1},
            .views = {&view, 1},
            .lighting = lighting,
            .quality = Quality::High,
            .farColor = true,
            .uploadBudget = unlimited,
            .foliageDistanceScale = 1,
            .foliageBudget = 1000,
            .wind = Wind{.velocity = {5, 0, 0}, .seconds = 12}};
}

RendererSettings rendererSettings() {
    return {.layerMapSize = 512, .pageBudget = 4 * RendererSettings::smallestPageBudget};
}

} // namespace host
