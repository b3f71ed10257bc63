#version 450
#extension GL_GOOGLE_include_directive : require

// A host's own fragment shader, which shows what the default one only lights.

#include "talus/fragment.glsl"

layout(location = 0) out vec4 outFinish;

void main() {
    TalusMaterial material = talusFragmentMaterial();
    outFinish = vec4(material.occlusion, material.roughness, material.metallic, material.height);
}
