// The sky, for the compositor and for what mirrors it.

#ifndef SKY_GLSL
#define SKY_GLSL

#define DAYLIGHT_FUNCTION
#include "daylight.glsl"

float skyNoise(vec2 place) {
    uvec2 cell = uvec2(ivec2(floor(place)) + 4096);
    uvec4 bits = (cell.x + uvec4(0, 1, 0, 1)) * 0x9E3779B1u + (cell.y + uvec4(0, 0, 1, 1)) * 0x85EBCA77u;
    vec4 corners = vec4(((bits ^ (bits >> 15)) * 0x2C1B3C6Du) >> 16) / 65535.0;
    vec2 t = smoothstep(0.0, 1.0, fract(place));
    vec2 sides = mix(corners.xy, corners.zw, t.y);
    return mix(sides.x, sides.y, t.x) - 0.5;
}

// Above 0 in a cloud. Places are in heights of the clouds' layer.
float cloudiness(vec2 place, int octaves) {
    float sum = -0.08;
    float strength = 1.0;
    for (int octave = 0; octave < octaves; ++octave) {
        sum += strength * skyNoise(place);
        place = mat2(1.7, 1.3, -1.3, 1.7) * place + 3.1;
        strength *= 0.52;
    }
    return sum;
}

// The clouds' colour, and how much of the sky they hide. Their layer curves down to the horizon.
vec4 clouds(vec3 ray, vec3 toSun) {
    vec2 place = 1.7 * ray.xz / (max(ray.y, 0.0) + 0.13) + vec2(3.0, 11.0);
    float thickness = cloudiness(place, 6);
    // They are lit where they thin out towards the sun and towards their tops.
    float shelter = cloudiness(place + 0.14 * toSun.xz - 0.2 * ray.xz, 3);
    float light = smoothstep(0.5, -0.15, 0.8 * shelter + 0.3 * thickness);
    vec3 color = 0.55 * hazeColor() + sunColor(toSun) * (0.07 + 0.3 * light);
    return vec4(color, smoothstep(0.0, 0.3, thickness) * smoothstep(0.02, 0.2, ray.y));
}

// It is the haze's colour below the horizon, so that far ground fades into it.
vec3 sky(vec3 ray, vec3 toSun) {
    const vec3 zenith = vec3(0.04, 0.16, 0.46);
    float height = max(ray.y, 0.0);
    vec3 air = mix(zenith, hazeColor(), exp(-3.6 * height));

    float fromSun = distance(ray, toSun);
    float glow = 0.12 * exp(-2.4 * fromSun) + 0.25 * exp(-20.0 * fromSun) + 0.11 * exp(-8.0 * height);
    float disc = 20.0 * (1.0 - smoothstep(0.008, 0.012, fromSun));
    vec4 cloud = clouds(ray, toSun);
    air += sunColor(toSun) * (glow + disc) * smoothstep(-0.3, 0.04, ray.y);
    return mix(air, cloud.rgb, cloud.a);
}

#endif
