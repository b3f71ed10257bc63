#version 450
#extension GL_GOOGLE_include_directive : require

// In place of terrain.frag where there is no colour attachment, so that no output goes unused.

#include "talus/fragment.glsl"

void main() {
    if (talusFragmentIsAbsent())
        discard;
}
