#version 450
#extension GL_GOOGLE_include_directive : require

// A host's own shader, with two attachments, a set and push constants.

#define TALUS_SET 1
#include "talus/fragment.glsl"

layout(set = 0, binding = 0) uniform Host {
    vec4 tint;
};
layout(push_constant) uniform Constants {
    float firstId;
};

layout(location = 0) out vec4 outAlbedo;
layout(location = 1) out vec4 outFacts;

void main() {
    outAlbedo = tint * vec4(talusFragmentMaterial().color, 1);
    float id = firstId + float(talusFragmentIndex()) + (talusFragmentIsMesh() ? 100.0 : 0.0);
    outFacts = vec4(talusFragmentNormal(), id);
    if (talusFragmentIsAbsent())
        discard;
}
