// Set 0 of every pass that draws. It is the engine's own, and the terrains' set follows it.

#define TALUS_SET 1

#include "shared.glsl"

layout(set = 0, binding = 0) uniform Scene {
    SceneUniforms scene;
};

// The unit direction from the eye through a point of the screen, which runs from -1 to 1.
vec3 rayThrough(vec2 screen) {
    // Depth is reversed and has no end, so 0 is a direction.
    return normalize((scene.fromClip * vec4(screen - scene.jitter, 0, 1)).xyz);
}

// How far a still point has moved on the screen since the last frame. With w = 0, a direction.
vec2 motionOf(vec4 world) {
    vec4 now = scene.toClip * world;
    vec4 before = scene.toLastClip * world;
    return now.xy / now.w - before.xy / before.w;
}
