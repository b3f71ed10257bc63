// Paint as control words. Include "talus/terrain.glsl" to get this.

#ifndef TALUS_CONTROL_GLSL
#define TALUS_CONTROL_GLSL

#include "material.glsl"

/// One texel of a control map, as ControlWord in paint.h. To make one, decode 0 and set its fields.
struct TalusControl {
    uint base;    ///< A layer from 0 to 31. Its weight is 1 - blend / 255.
    uint overlay; ///< Likewise. Its weight is blend / 255.
    uint blend;   ///< From 0 to 255.
    bool hole;
};

/// From a control word's bits.
TalusControl talusDecodeControl(uint word) {
    return TalusControl(word & 31u, (word >> 5) & 31u, (word >> 10) & 255u,
                        ((word >> 18) & 1u) != 0u);
}

/// To a control word's bits.
uint talusEncodeControl(TalusControl control) {
    return (control.base & 31u) | (control.overlay & 31u) << 5 | (control.blend & 255u) << 10 |
           uint(control.hole) << 18;
}

/// The float form has the same bits. It is a denormal, which a GPU may flush to zero, so prefer
/// integer images for control words.
TalusControl talusDecodeControlFloat(float bits) {
    return talusDecodeControl(floatBitsToUint(bits));
}

/// To the float form.
float talusEncodeControlFloat(TalusControl control) {
    return uintBitsToFloat(talusEncodeControl(control));
}

uint talusHeaviestTwo(TalusPage page) {
    ivec2 layers = ivec2(0);
    vec2 weights = vec2(0);
    for (int index = 0; index < talusGroupLimit; ++index) {
        TalusGroup group = talusReadGroup(page, index);
        while (talusHasWeight(group)) {
            int layer;
            float weight = talusTakeLayer(group, layer);
            if (layer < 32 && weight > weights.y) {
                layers = weight > weights.x ? ivec2(layer, layers.x) : ivec2(layers.x, layer);
                weights = weight > weights.x ? vec2(weight, weights.x) : vec2(weights.x, weight);
            }
        }
        if (group.following == 0)
            break;
    }
    uint blend = uint(255.0 * weights.y / max(weights.x + weights.y, 1e-6) + 0.5);
    return talusEncodeControl(TalusControl(uint(layers.x), uint(layers.y), blend, false));
}

uint talusControlAt(TalusTerrain terrain, ivec2 texel) {
    TalusMap map = terrain.weights;
    TalusPage page = talusFindPage(map, TalusTexel(texel, vec2(0)), 0);
    uint given = talusRead(int(page.entry)).w >> talusWordsShift;
    uint word;
    if (given != 0u) {
        ivec3 place = talusSlotCorner(given) + ivec3(page.within + 0.5, 0);
        word = packUnorm4x8(texelFetch(talusWeightPages, place, 0));
    } else {
        word = talusHeaviestTwo(page);
    }

    // A texel that lies on a sample speaks for the cell that begins there.
    vec2 offset = (vec2(texel - map.grid.zw) - map.mapping.zw) / map.mapping.xy;
    ivec2 cell = map.grid.xy == terrain.heights.grid.xy
                     ? texel
                     : talusTexelAt(terrain.heights, offset).whole;
    if (any(greaterThanEqual(cell, terrain.heights.grid.xy - 1)))
        return word;
    return bitfieldInsert(word, uint(talusIsHoleCell(terrain, cell)), 18, 1);
}

/// The words of the four paint texels around a point, row by row, and their bilinear weights. They
/// are the control map's if that alone paints the terrain; otherwise each has the heaviest of the
/// first 32 layers as its base and the next as its overlay.
uvec4 talusGatherControl(TalusTerrain terrain, vec3 world, out vec4 weights) {
    TalusTexel texel = talusTexelAt(terrain.weights, talusToOffset(terrain, world).xz);
    vec2 far = texel.fraction;
    vec2 near = 1.0 - far;
    weights = vec4(near.x * near.y, far.x * near.y, near.x * far.y, far.x * far.y);
    uvec4 words;
    for (int corner = 0; corner < 4; ++corner) {
        ivec2 place = texel.whole + ivec2(corner & 1, corner >> 1);
        words[corner] = talusControlAt(terrain, min(place, terrain.weights.grid.xy - 1));
    }
    return words;
}

/// The material of the caller's own control words, mixed by `weights`.
TalusMaterial talusMaterial(TalusTerrain terrain, TalusPoint point, uvec4 words, vec4 weights) {
    TalusSite site = talusSiteOf(terrain, point, talusNormal(terrain, point));
    TalusBlend blend = talusEmptyBlend();
    for (int corner = 0; corner < 4; ++corner) {
        TalusControl control = talusDecodeControl(words[corner]);
        float overlay = float(control.blend) / 255.0;
        ivec4 layers =
            max(min(ivec4(control.base, control.overlay, 0, 0), terrain.tables.y - 1), 0);
        vec4 shares = weights[corner] * vec4(1.0 - overlay, overlay, 0, 0);
        talusAddGroup(terrain, site, TalusGroup(layers, shares, 0), blend);
    }
    return talusFinishBlend(terrain, site, blend);
}

#endif
