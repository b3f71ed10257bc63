// Read as both GLSL and C++.

const int rockCount = 6;

// Where the rocks' pipeline binds the renderer's descriptor set. Any number would do.
#define ROCK_TERRAIN_SET 1

struct RockConstants {
    mat4 viewProjection;
    vec3 eye;
    float blendLength; // Metres that the ground climbs up a rock of radius 1.
};
