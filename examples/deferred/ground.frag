#version 450
#extension GL_GOOGLE_include_directive : require

// Takes the place of Talus's fragment shader: its surface, into the engine's G-buffer.

#include "scene.glsl"

#include "talus/fragment.glsl"

#include "write_gbuffer.glsl"

layout(push_constant) uniform Constants {
    Embers embers;
};

void main() {
    TalusMaterial material = talusFragmentMaterial();
    vec3 world = talusFragmentPoint().world;

    // Embers lie in the cracks between the stones.
    float near = 1.0 - smoothstep(0.0, embers.radius, distance(world.xz, embers.center));
    float glow = embers.heat * near * (1.0 - smoothstep(0.25, 0.45, material.height));

    writeGBuffer(material, glow, world, talusFragmentMotion());
    if (talusFragmentIsAbsent())
        discard;
}
