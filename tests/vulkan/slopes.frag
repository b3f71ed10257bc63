#version 450
#extension GL_GOOGLE_include_directive : require

// Shows the ground's shape and holes, and compiles far sooner than the default shader.

#include "talus/fragment.glsl"

layout(location = 0) out vec4 outColor;

void main() {
    outColor = vec4(0.25 * (talusFragmentNormal() + talusToEye(talusWorld)) + 0.5, 1);
    if (talusFragmentIsAbsent())
        discard;
}
