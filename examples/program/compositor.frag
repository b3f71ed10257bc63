#version 450
#extension GL_GOOGLE_include_directive : require

#include "compositor_constants.glsl"
#include "sky.glsl"

#ifdef VULKAN
layout(push_constant)
#else
layout(std140, binding = 0)
#endif
uniform Constants {
    CompositorConstants constants;
};
layout(binding = 0) uniform sampler2D scene;

layout(location = 0) in vec2 screen;
layout(location = 0) out vec4 result;

// A slight toe, straight mid-tones, and a shoulder that keeps the shape of sunlit snow.
vec3 toneMap(vec3 light) {
    const float shoulder = 0.55;
    const float headroom = 1.0 - shoulder;
    vec3 toned = 1.27 * light * (light + 0.035) / (light + 0.088);
    vec3 excess = max(toned - shoulder, 0.0);
    return min(toned, shoulder) + headroom * (1.0 - exp(-excess / headroom));
}

vec3 encodeSrgb(vec3 linear) {
    vec3 curve = 1.055 * pow(max(linear, 0.0031308), vec3(1.0 / 2.4)) - 0.055;
    return mix(curve, 12.92 * linear, lessThan(linear, vec3(0.0031308)));
}

// Up to half a step of 8 bits either way, from the R2 sequence, which hides bands in the sky.
float dither(vec2 pixel) {
    return (fract(dot(pixel, vec2(0.75487767, 0.56984029))) - 0.5) / 255.0;
}

void main() {
    // The scene was cleared to zero, so its alpha is coverage and its colour is multiplied by that.
    vec4 drawn = texelFetch(scene, ivec2(gl_FragCoord.xy), 0);
    if (constants.finish == finishPhotograph) {
        vec4 ray = constants.forward + screen.x * constants.right + screen.y * constants.down;
        vec3 light = drawn.rgb + (1.0 - drawn.a) * sky(normalize(ray.xyz), constants.toSun);
        result = vec4(encodeSrgb(toneMap(light)) + dither(gl_FragCoord.xy), 1.0);
    } else {
        result = vec4(constants.finish == finishSrgb ? encodeSrgb(drawn.rgb) : drawn.rgb, drawn.a);
    }
}
