#pragma once

#include <talus/packing_check.h>

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <type_traits>

namespace talus {

// GLM's types with their packing spelled out, so that a host's GLM_FORCE_* macros cannot change
// our layouts. They convert to and from the host's glm::vec3 and the like.
using IVec2 = glm::vec<2, int, glm::packed_highp>;
using Vec2 = glm::vec<2, float, glm::packed_highp>;
using Vec3 = glm::vec<3, float, glm::packed_highp>;
using Vec4 = glm::vec<4, float, glm::packed_highp>;
using DVec2 = glm::vec<2, double, glm::packed_highp>;
using DVec3 = glm::vec<3, double, glm::packed_highp>;
using Mat4 = glm::mat<4, 4, float, glm::packed_highp>;

// Some macros reach even these types, and change how they are laid out or passed to a function.
static_assert(sizeof(Vec3) == 12 && sizeof(DVec3) == 24 && alignof(Vec4) == 4 && alignof(Mat4) == 4,
              "A GLM_FORCE_* macro has changed the layout of GLM's packed types");
static_assert(std::is_trivially_copyable_v<Vec3>,
              "Talus needs trivial copies of vectors, which GLM_FORCE_CTOR_INIT and the like end");
static_assert(std::is_same_v<glm::length_t, int>,
              "Talus cannot be linked with GLM_FORCE_SIZE_T_LENGTH, which renames GLM's types");
static_assert(GLM_CONFIG_SWIZZLE != GLM_SWIZZLE_OPERATOR,
              "Talus cannot be called with the operators of GLM_FORCE_SWIZZLE, whose members move "
              "vectors to other registers");

/// A rectangle of samples, cells or texels: x counts columns and y counts rows.
struct Rect {
    IVec2 corner{0}; ///< The top-left one.
    IVec2 size{0};

    bool operator==(const Rect&) const = default;
};

} // namespace talus
