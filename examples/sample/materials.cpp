#include "sample/materials.h"

#include "sample/noise.h"
#include "sample/texture.h"

#include <glm/geometric.hpp>

#include <array>
#include <cmath>

// The patterns hold little that is larger than a quarter of a texture, since it is large features
// that give a repeat away.

namespace talus::examples {
namespace {

/// Noise with `count` cells across a texture, where `uv` goes from 0 to 1.
float tiledNoise(Vec2 uv, int count, std::uint32_t seed, int octaves = 1, float gain = 0.5f) {
    return fractalNoise(uv * static_cast<float>(count), {seed, octaves, gain, count});
}

VoronoiCell tiledCells(Vec2 uv, int count, std::uint32_t seed) {
    return voronoi(uv * static_cast<float>(count), seed, count);
}

/// The texture of texelAt(uv, grain), where the grain is four random values for each texel.
template <class TexelAt>
Texture paint(int side, const Hooks& hooks, const TexelAt& texelAt) {
    return generate(IVec2(side), hooks, [&](IVec2 at) -> Texel {
        return texelAt(Vec2(at) / static_cast<float>(side), randomAt(at, 0));
    });
}

/// Lays a texel over the texture, unless what is there already stands higher.
void stack(Texture& texture, IVec2 at, const Texel& texel) {
    if (Texel& below = texture.wrapped(at); texel.height > below.height)
        below = texel;
}

/// Draws one blade, which rises and lightens from its root, and bends as it goes.
void growBlade(Texture& texture, int blade) {
    constexpr Vec3 lush{0.072f, 0.125f, 0.030f};
    constexpr Vec3 pale{0.140f, 0.175f, 0.052f};
    constexpr Vec3 straw{0.36f, 0.31f, 0.14f};

    const Vec4 where = randomAt({blade, 0}, 1);
    const Vec4 kind = randomAt({blade, 1}, 1);
    const Vec2 root(where.x, where.y);
    const VoronoiCell tuft = tiledCells(root, 16, 2);
    const float vigor = 0.72f + 0.16f * tiledNoise(root, 8, 3) + 0.2f * tuft.edge;
    const float dryness = 0.5f + 0.3f * tiledNoise(root, 4, 4, 2, 1) + 0.8f * (kind.x - 0.5f);
    const Vec3 color = kind.y < 0.12f * dryness ? straw : glm::mix(lush, pale, ramp(0, 1, dryness));

    const int length = 8 + static_cast<int>(16 * kind.z);
    Vec2 heading = glm::normalize(Vec2(where.z, where.w) - 0.4999f + 0.6f * tuft.offset);
    const Vec2 bend = Vec2(-heading.y, heading.x) * 0.07f * (kind.w - 0.5f);
    Vec2 tip = (root + 1.0f) * Vec2(texture.size());
    for (int step = 1; step <= length; ++step, tip += heading, heading += bend) {
        const float along = static_cast<float>(step) / static_cast<float>(length);
        const float height = vigor * (0.2f + along * (0.5f + 0.4f * kind.z));
        stack(texture, IVec2(tip), {color * (0.4f + 1.15f * height), height});
    }
}

Texture grass(const Hooks& hooks) {
    Texture texture = paint(512, hooks, [](Vec2, Vec4 grain) {
        return Texel{Vec3(0.045f, 0.048f, 0.02f) * (0.6f + 0.8f * grain.x), 0.15f};
    });
    for (int blade = 0; blade < 42000; ++blade)
        growBlade(texture, blade);
    return texture;
}

/// The height of a block's face, which is flat but tilted and set back at random.
float faceHeight(const VoronoiCell& block) {
    const Vec2 tilt = Vec2(block.random.x, block.random.y) - 0.5f;
    return glm::dot(block.offset, tilt) * 1.6f + 0.6f * (block.random.z - 0.5f);
}

/// Blocks that have split into smaller ones, weathered, and spotted with lichen.
Texel rockAt(Vec2 uv, Vec4 grain, Vec2 warp) {
    constexpr Vec3 grey{0.185f, 0.180f, 0.178f};
    constexpr Vec3 rust{0.215f, 0.188f, 0.158f};
    constexpr Vec3 lichen{0.31f, 0.32f, 0.25f};

    // Twice as many rows as columns, so that on a cliff the blocks lie in beds.
    const Vec2 bedded = (uv + 0.012f * warp) * Vec2(1, 2);
    const VoronoiCell block = tiledCells(bedded + Vec2(0, uv.x), 4, 12);
    const VoronoiCell shard = tiledCells(bedded, 16, 14);
    const float rough = tiledNoise(uv, 32, 16, 3, 0.7f);

    const float crack = ramp(0.05f, 0, block.edge) * ramp(-0.3f, 0.4f, warp.x) +
                        0.5f * ramp(0.1f, 0, shard.edge) * ramp(0, 0.6f, warp.y);
    const float height = 0.52f + 0.3f * faceHeight(block) * ramp(-0.04f, 0.12f, block.edge) +
                         0.085f * faceHeight(shard) * ramp(-0.1f, 0.2f, shard.edge) +
                         0.022f * rough + 0.008f * grain.y - 0.04f * crack;

    Vec3 albedo = glm::mix(grey, rust, ramp(0, 1.5f, block.random.w + 0.7f * warp.y));
    albedo = glm::mix(albedo, lichen, 0.6f * ramp(0.55f, 0.75f, rough + 0.5f * warp.x));
    albedo *= 0.05f + 1.3f * height + 0.35f * shard.random.w + 0.18f * rough + 0.25f * grain.x;
    return {albedo * (1 - 0.55f * crack), height};
}

Texture rock(const Hooks& hooks) {
    const Grid<Vec2> warps = tabulate(128, hooks, [](Vec2 uv) {
        return Vec2(tiledNoise(uv, 8, 10, 3), tiledNoise(uv, 8, 11, 3));
    });
    return paint(512, hooks,
                 [&](Vec2 uv, Vec4 grain) { return rockAt(uv, grain, warps.sample(uv)); });
}

/// Presses one rounded stone into the sand. Most are small.
void dropPebble(Texture& texture, int pebble) {
    const Vec4 where = randomAt({pebble, 0}, 20);
    const Vec4 kind = randomAt({pebble, 1}, 20);
    const Vec2 uv(where.x, where.y);
    if (kind.w > 0.6f + 0.5f * tiledNoise(uv, 8, 21))
        return;
    const float radius = 1.2f / (0.14f + kind.x);
    const Vec2 squash = Vec2(where.z, where.w) - 0.5f;
    const Vec3 color = glm::mix(Vec3(0.27f, 0.27f, 0.28f), Vec3(0.36f, 0.30f, 0.23f), kind.y) *
                       (0.55f + 0.9f * kind.z);

    const IVec2 center(uv * Vec2(texture.size()));
    const int reach = static_cast<int>(radius);
    for (int row = -reach; row <= reach; ++row) {
        for (int column = -reach; column <= reach; ++column) {
            const Vec2 offset = Vec2(column, row) / radius;
            const float across = 2 * glm::dot(offset, squash);
            const float dome = 1 - glm::dot(offset, offset) - across * across;
            if (dome > 0)
                stack(texture, center + IVec2(column, row),
                      {color * (0.65f + 0.5f * dome), 0.42f + 0.06f * radius * std::sqrt(dome)});
        }
    }
}

template <int Pebbles>
Texture sand(const Hooks& hooks) {
    const Field drifts = tabulate(128, hooks, [](Vec2 uv) { return tiledNoise(uv, 8, 22, 3); });
    Texture texture = paint(512, hooks, [&](Vec2 uv, Vec4 grain) {
        const float drift = drifts.sample(uv);
        return Texel{Vec3(0.36f, 0.31f, 0.23f) * (0.85f + 0.07f * drift + 0.3f * grain.x),
                     0.4f + 0.08f * drift + 0.04f * grain.y};
    });
    for (int pebble = 0; pebble < Pebbles; ++pebble)
        dropPebble(texture, pebble);
    return texture;
}

/// Drifts, with the long sharp ridges that wind carves.
Texel snowAt(Vec2 uv, Vec4 grain) {
    const float drift = tiledNoise(uv, 4, 30, 3);
    const Vec2 alongWind = uv * Vec2(1, 4) + Vec2(0, uv.x + 0.2f * drift);
    const float ridge = 0.4f - std::abs(tiledNoise(alongWind, 4, 31, 2));
    const float height = 0.5f + 0.2f * drift + 0.12f * ridge + 0.03f * grain.x;
    return {glm::mix(Vec3(0.70f, 0.74f, 0.80f), Vec3(0.80f, 0.81f, 0.83f), height), height};
}

Texture snow(const Hooks& hooks) {
    return paint(256, hooks, snowAt);
}

/// Sharp stones of two sizes, of which the larger lie on top.
Texel screeAt(Vec2 uv, Vec4 grain) {
    const auto stoneOf = [&](const VoronoiCell& cell, float base, float thickness) {
        const float rim = ramp(0, 0.22f, cell.edge);
        const Vec3 color =
            glm::mix(Vec3(0.27f, 0.27f, 0.275f), Vec3(0.3f, 0.275f, 0.24f), cell.random.x);
        return Texel{color * (0.65f + 0.55f * cell.random.z + 0.2f * grain.x) *
                         (0.35f + 0.65f * rim),
                     base + thickness * rim * (1 + 0.8f * faceHeight(cell))};
    };
    VoronoiCell large = tiledCells(uv, 16, 24);
    large.edge -= 0.08f;
    if (large.random.w < 0.45f && large.edge > 0)
        return stoneOf(large, 0.4f, 0.3f);
    return stoneOf(tiledCells(uv, 64, 26), 0.3f, 0.11f);
}

Texture scree(const Hooks& hooks) {
    return paint(512, hooks, screeAt);
}

/// Cushions of moss among fallen needles. From afar it has to pass for the trees that stand on it.
Texel forestFloorAt(Vec2 uv, Vec4 grain) {
    constexpr Vec3 needles{0.058f, 0.052f, 0.026f};
    constexpr Vec3 moss{0.04f, 0.074f, 0.02f};
    const float cushion = tiledNoise(uv, 8, 27, 4, 0.7f);
    const float mossy = ramp(-0.5f, 0.1f, cushion + 0.5f * (grain.y - 0.5f));
    const float shade = 0.65f + 0.7f * grain.x + 0.55f * tiledNoise(uv, 32, 28, 2, 0.8f);
    return {glm::mix(needles, moss, mossy) * shade, 0.5f + 0.13f * cushion + 0.04f * grain.x};
}

Texture forestFloor(const Hooks& hooks) {
    return paint(256, hooks, forestFloorAt);
}

/// Ripples. The colour map tells how deep it is.
Texture water(const Hooks& hooks) {
    return paint(256, hooks, [](Vec2 uv, Vec4) {
        const Vec2 acrossWind = uv * Vec2(2, 1) + Vec2(uv.y, 0);
        return Texel{{0.045f, 0.06f, 0.058f}, 0.5f + 0.1f * tiledNoise(acrossWind, 8, 29, 2)};
    });
}

struct Recipe {
    const char* name;
    Texture (*texture)(const Hooks&);
    float width;  ///< Metres of ground in one repeat.
    float relief; ///< Metres from height 0 to height 1.
    float roughness;
    bool onCliffs; ///< Side projections cost as much again, so only what is steep has them.
};

Result<> cook(Layer& layer, const Recipe& recipe, const Hooks& hooks) {
    Result<Material> material = bake(recipe.texture(hooks), recipe.relief / recipe.width, hooks);
    TALUS_TRY(material);
    material->roughnessFactor = recipe.roughness;
    layer = {.name = recipe.name,
             .material = *material,
             .tiling = {.scale = DVec2(1 / recipe.width), .triplanar = recipe.onCliffs}};
    return {};
}

} // namespace

Result<Materials> makeMaterials(const Hooks& hooks) {
    Materials made;
    TALUS_TRY(cook(made.grass, {"grass", grass, 2.5f, 0.012f, 1, false}, hooks));
    TALUS_TRY(cook(made.rock, {"rock", rock, 18, 2.2f, 0.85f, true}, hooks));
    TALUS_TRY(cook(made.sand, {"sand", sand<7000>, 3, 0.06f, 0.9f, false}, hooks));
    TALUS_TRY(cook(made.snow, {"snow", snow, 7, 0.22f, 0.6f, false}, hooks));
    return made;
}

Result<ValleyMaterials> makeValleyMaterials(const Hooks& hooks) {
    ValleyMaterials made;
    TALUS_TRY(cook(made.scree, {"scree", scree, 7, 0.3f, 0.9f, false}, hooks));
    TALUS_TRY(cook(made.forest, {"forest", forestFloor, 4, 0.2f, 1, false}, hooks));
    TALUS_TRY(cook(made.gravel, {"gravel", sand<24000>, 3.5f, 0.07f, 0.9f, false}, hooks));
    TALUS_TRY(cook(made.water, {"water", water, 14, 1, 0.08f, false}, hooks));
    // A coarser repeat in the distance would turn pebbles into boulders.
    made.gravel.tiling.distanceTiling = false;
    made.gravel.tiling.noTile = true;
    // Eight bits hold steep ripples better than faint ones.
    made.water.material.normalStrength = 0.05f;
    return made;
}

} // namespace talus::examples
