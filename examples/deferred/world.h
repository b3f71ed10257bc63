#pragma once

// What there is to see. Its middle is the render origin.

#include "common/camera.h"
#include "deferred/shared.h"

#include <glm/geometric.hpp>

#include <array>

namespace talus::examples {

inline const Vec3 toSun = glm::normalize(Vec3(-0.9f, 0.36f, 0.12f));
inline const Viewpoint lastViewpoint{.eye = {0, 4.2, 10}, .target = {0, 2.5, 0}, .fov = 46};
inline const CraterShape impact{.center = {-1.5f, 0}, .radius = 2, .depth = 0.9f};

/// x, z, radius and turn.
inline const std::array<Vec4, 8> boulderPlaces{{{3, -2.2f, 1.9f, 0},
                                                {4.6f, 1.4f, 0.75f, 2.2f},
                                                {1.7f, 2.2f, 0.6f, 4},
                                                {-6.2f, -3, 1.3f, 0.6f},
                                                {-4.6f, -5.4f, 0.7f, 3.1f},
                                                {7.6f, -4.8f, 1.2f, 5},
                                                {0.2f, -6.4f, 0.55f, 1.4f},
                                                {-9.4f, -6, 0.9f, 2.6f}}};

/// At x and z, before any impact.
float hilltopHeight(Vec2 place);

struct World {
    std::vector<Terrain> terrains; ///< A hilltop, and then any mountains behind it.
    LayerId scorched{};            ///< The hilltop's layer that shows nowhere yet.

    const Terrain& hilltop() const { return terrains.front(); }
    Box bounds() const;
};

World makeWorld(bool withMountains, const Hooks& hooks);

} // namespace talus::examples
