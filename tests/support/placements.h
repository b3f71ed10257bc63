#pragma once

// Ways to place a terrain, and where its points then lie by the manual's formulas.

#include "support/fields.h"

namespace talus::test {

inline constexpr std::array everySpace{Space::RightHandedYUp, Space::LeftHandedYUp,
                                       Space::RightHandedZUp, Space::LeftHandedZUp};

inline std::string nameOfSpace(const ::testing::TestParamInfo<Space>& space) {
    return std::array{"RightHandedYUp", "LeftHandedYUp", "RightHandedZUp", "LeftHandedZUp"}.at(
        space.index);
}

inline bool isLeftHanded(Space space) {
    return space == Space::LeftHandedYUp || space == Space::LeftHandedZUp;
}

inline DVec3 rotated(const Rotation& rotation, const DVec3& vector) {
    return glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z) * vector;
}

inline DVec3 transformed(const Transform& transform, const DVec3& point) {
    return transform.position + rotated(transform.rotation, transform.scale * point);
}

/// From (along the columns, up, along the rows) to the axes of `space`.
inline DVec3 alongAxesOf(Space space, const DVec3& local) {
    switch (space) {
    case Space::LeftHandedYUp: return {local.x, local.y, -local.z};
    case Space::RightHandedZUp: return {local.x, -local.z, local.y};
    case Space::LeftHandedZUp: return {local.x, local.z, local.y};
    default: return local;
    }
}

inline DVec3 placed(const TerrainDesc& desc, const DVec3& local) {
    return transformed(desc.transform, alongAxesOf(desc.space, local));
}

inline DVec3 placedNormal(const TerrainDesc& desc, const DVec3& local) {
    return glm::normalize(
        rotated(desc.transform.rotation, alongAxesOf(desc.space, local) / desc.transform.scale));
}

/// Each space with each sign of each scale, turned at random, and 10,000 km out.
inline std::vector<TerrainDesc> everyKindOfPlacement() {
    Dice dice;
    std::vector<TerrainDesc> placements;
    for (const Space space : everySpace)
        for (int signs = 0; signs < 8; ++signs) {
            Transform transform;
            DVec3 axis(0);
            for (int i = 0; i < 3; ++i) {
                transform.position[i] = dice(-1e7, 1e7);
                transform.scale[i] = dice(0.5, 2) * ((signs >> i & 1) != 0 ? -1 : 1);
                axis[i] = dice(-1, 1);
            }
            transform.rotation = turned(dice(0, 360), axis);
            placements.push_back({space, transform});
        }
    return placements;
}

} // namespace talus::test
