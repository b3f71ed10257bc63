// Weathered granite, which stands in for a game's textures.

#include "noise.glsl"

TalusMaterial stoneAt(vec3 world, vec3 normal) {
    vec3 point = 6.0 * world;
    float height = fractal(point);
    const vec2 nudge = vec2(0.05, 0);
    vec3 slope =
        (vec3(fractal(point + nudge.xyy), fractal(point + nudge.yxy), fractal(point + nudge.yyx)) -
         height) /
        nudge.x;

    float strata = fractal(world * vec3(1, 4, 1));
    vec3 color = mix(vec3(0.06, 0.06, 0.062), vec3(0.28, 0.26, 0.22), strata);
    float lichen = smoothstep(0.6, 0.66, mix(fractal(2.5 * world), height, 0.4));
    color = mix(color, vec3(0.36, 0.34, 0.27), 0.5 * lichen) * (0.45 + 1.1 * fractal(30.0 * world));
    normal = normalize(normal - 0.22 * (slope - normal * dot(slope, normal)));
    TalusMaterial stone = talusPlainMaterial(color, normal);
    stone.roughness = 0.8;
    stone.height = height;
    return stone;
}
