#version 450
#extension GL_GOOGLE_include_directive : require

// For a pass that writes only depth, where there are holes, cutouts or two-sided layers.

#include "talus/fragment.glsl"

void main() {
    if (talusFragmentIsAbsent())
        discard;
}
