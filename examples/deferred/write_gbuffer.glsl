// The G-buffer, for the ground and the boulders alike.

layout(location = 0) out vec4 outColor;
layout(location = 1) out vec4 outNormal;
layout(location = 2) out vec4 outMotion;
layout(location = 3) out float outDistance;

void writeGBuffer(TalusMaterial material, float glow, vec3 world, vec2 motion) {
    outColor = vec4(material.color, material.occlusion);
    outNormal = vec4(material.normal, material.roughness);
    outMotion = vec4(motion, material.metallic, glow);
    outDistance = distance(world, scene.eye.xyz);
}
