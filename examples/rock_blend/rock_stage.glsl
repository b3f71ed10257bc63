// What both of the rocks' shaders start with.

#define TALUS_SET ROCK_TERRAIN_SET
#include "scene.glsl"

layout(push_constant) uniform Constants {
    RockConstants constants;
};
