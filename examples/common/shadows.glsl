// Reads the sun's shadow maps. Define SHADOW_SET first if they are not Vulkan's set 0, or
// SHADOW_BINDING to move OpenGL's block and texture unit. The sampler filters linearly and compares
// with "greater or equal".

#ifndef SHADOWS_GLSL
#define SHADOWS_GLSL

#ifndef SHADOW_SET
#define SHADOW_SET 0
#endif
#ifndef SHADOW_BINDING
#define SHADOW_BINDING 0
#endif
#ifdef VULKAN
#define SHADOW_SLOT(index) set = SHADOW_SET, binding = index
#else
#define SHADOW_SLOT(index) binding = SHADOW_BINDING
#endif

// These follow "cascades.h".
const int shadowColumns = 3;

struct ShadowCascade {
    mat4 toAtlas;
    vec2 texel;
    float fadeStart;
    float end;
};

layout(std140, SHADOW_SLOT(0)) uniform ShadowBlock {
    ShadowCascade cascades[6];
    vec4 viewDepth;
    vec3 toSun;
    int count;
} shadows;

layout(SHADOW_SLOT(1)) uniform sampler2DShadow shadowAtlas;

// A cubic B-spline over 4x4 comparisons, from four bilinear ones (Sigg and Hadwiger, "Fast
// Third-Order Texture Filtering", 2005).
float filterShadow(vec2 texel, float depth) {
    vec2 corner = floor(texel - 0.5);
    vec2 t = texel - 0.5 - corner;
    vec2 s = 1.0 - t;
    vec2 first = s * s * s / 6.0;
    vec2 last = t * t * t / 6.0;
    vec2 lowShare = first + 2.0 / 3.0 - t * t * (1.0 - 0.5 * t);

    vec2 size = vec2(textureSize(shadowAtlas, 0));
    vec2 low = (corner + 0.5 - first / lowShare) / size;
    vec2 high = (corner + 1.5 + last / (1.0 - lowShare)) / size;
    return mix(mix(textureLod(shadowAtlas, vec3(high, depth), 0.0),
                   textureLod(shadowAtlas, vec3(low.x, high.y, depth), 0.0), lowShare.x),
               mix(textureLod(shadowAtlas, vec3(high.x, low.y, depth), 0.0),
                   textureLod(shadowAtlas, vec3(low, depth), 0.0), lowShare.x),
               lowShare.y);
}

float sunlightInCascade(int index, vec3 world, vec3 normal) {
    const float liftTexels = 1.5;
    mat4 toAtlas = shadows.cascades[index].toAtlas;
    vec2 texel = shadows.cascades[index].texel;

    // Lifts the point until the filter clears the plane that it lies in. Texels need not be square.
    vec2 lean = (mat3(toAtlas) * normal).xy * texel;
    float lift = liftTexels * length(lean * texel) + 0.1 * min(texel.x, texel.y);
    vec3 place = (toAtlas * vec4(world + lift * normal, 1.0)).xyz;

    // A pixel that the ground only grazes has its centre, and so `world`, almost anywhere.
    vec2 tile = vec2(index % shadowColumns, index / shadowColumns);
    vec2 inTile = place.xy * float(shadowColumns) / float(textureSize(shadowAtlas, 0).x) - tile;
    bool mapped = place.z > 0.0 && all(lessThan(abs(inTile - 0.5), vec2(0.5)));
    return mapped ? filterShadow(place.xy, place.z) : 1.0;
}

/// The share of the sun that reaches a point of the main view, given relative to the render origin.
/// `normal` is best the surface's own, without normal maps. Takes no derivatives.
float sunlightAt(vec3 world, vec3 normal) {
    float depth = dot(shadows.viewDepth, vec4(world, 1.0));
    int index = 0;
    while (index < shadows.count && depth >= shadows.cascades[index].end)
        ++index;

    float light = 0.0;
    float rest = 1.0;
    for (; index < shadows.count && rest > 0.0; ++index) {
        float fade =
            smoothstep(shadows.cascades[index].fadeStart, shadows.cascades[index].end, depth);
        light += rest * (1.0 - fade) * sunlightInCascade(index, world, normal);
        rest *= fade;
    }
    return light + rest;
}

#endif
