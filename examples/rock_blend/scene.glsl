// What the ground's shader and the rocks' share. Both light with shade(), so equal materials give
// equal pixels on the two sides of the line where they meet.

#include "constants.glsl"
#include "talus/terrain.glsl"

// x, z, radius and turn. The render origin is the world's.
const vec4 rocks[rockCount] = {vec4(-2.15, 0.6, 0.9, 0.6), vec4(0.9, -0.4, 1.45, 0.0),
                               vec4(2.1, 1.6, 0.65, 2.2),  vec4(0.1, 1.9, 0.42, 4.0),
                               vec4(-1.4, -4.6, 0.8, 3.1), vec4(4.4, -3.6, 1.1, 5.0)};

// Seats a rock on the ground, more than half buried.
vec3 centerOf(TalusTerrain terrain, vec4 rock) {
    float ground = talusWorldHeight(terrain, vec3(rock.x, 0, rock.y));
    return vec3(rock.x, ground - 0.18 * rock.z, rock.y);
}

// Sun and sky. For its shadow, each rock counts as a ball.
vec3 shade(TalusTerrain terrain, vec3 world, vec3 color, vec3 normal) {
    const vec3 toSun = normalize(vec3(-0.78, 0.5, 0.3));
    float sun = max(dot(normal, toSun), 0.0);
    for (int i = 0; i < rockCount; ++i) {
        vec3 toRock = (centerOf(terrain, rocks[i]) - world) / rocks[i].z;
        float ahead = max(dot(toRock, toSun), 0.0);
        float miss = distance(toRock, ahead * toSun);
        sun *= 1.0 - smoothstep(0.0, 0.3, ahead) * (1.0 - smoothstep(0.85, 1.05, miss));
    }
    vec3 sky = mix(vec3(0.16, 0.16, 0.1), vec3(0.36, 0.46, 0.64), 0.5 + 0.5 * normal.y);
    return color * (sun * vec3(2.4, 2.1, 1.7) + sky);
}
