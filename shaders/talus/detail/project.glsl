// What both vertex shaders have.

#ifndef TALUS_PROJECT_GLSL
#define TALUS_PROJECT_GLSL

#define TALUS_VARYING out
#include "stage.glsl"

invariant gl_Position;
invariant talusWorld; // It decides where holes end, which must be the same in every pass.

// A direction from a point of the unfolded octahedron. It is not of unit length.
vec3 talusFromOctahedron(vec2 unfolded) {
    float z = 1.0 - abs(unfolded.x) - abs(unfolded.y);
    vec2 outwards = mix(vec2(-1), vec2(1), greaterThanEqual(unfolded, vec2(0)));
    return vec3(unfolded + outwards * min(z, 0.0), z);
}

// `before` is where the ground that is now at `world` was in the last frame.
void talusProjectVertex(vec3 world, vec3 before) {
    precise vec4 position = talusDraw.clipFromWorld * vec4(world, 1);
    precise vec4 positionBefore = talusDraw.lastClipFromWorld * vec4(before, 1);
    talusClipNow = position.xyw;
    talusClipBefore = positionBefore.xyw;
    position.xy += talusDraw.jitter.xy * position.w;
    gl_Position = position;
}

#endif
