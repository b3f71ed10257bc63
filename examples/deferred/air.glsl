// The engine's own evening: sun, sky, haze and tone map.

const vec3 sunColor = vec3(4.2, 3.2, 2.1); // The look of white ground that faces the sun.

// What far things fade into: warm towards the sun, and blue away from it.
vec3 hazeTowards(vec3 ray) {
    float sunward = 0.5 + 0.5 * dot(ray, scene.toSun.xyz);
    return mix(vec3(0.42, 0.56, 0.82), vec3(1.5, 1.15, 0.8), sunward * sunward * sunward);
}

vec3 skyTowards(vec3 ray) {
    return mix(vec3(0.07, 0.19, 0.52), hazeTowards(ray), exp(-6.0 * max(ray.y, 0.0)));
}

vec3 ambientOn(vec3 normal) {
    return mix(vec3(0.14, 0.13, 0.08), vec3(0.3, 0.42, 0.66), 0.5 + 0.5 * normal.y);
}

vec3 addHaze(vec3 light, vec3 ray, float distance) {
    return mix(hazeTowards(ray), light, exp(-distance * vec3(2.6e-5, 3.2e-5, 4.4e-5)));
}

// Done before anti-aliasing, so that one bright sample cannot outweigh the others.
vec4 toneMap(vec3 light) {
    return vec4(1.0 - exp(-1.35 * light * (light + 0.015) / (light + 0.045)), 1);
}
