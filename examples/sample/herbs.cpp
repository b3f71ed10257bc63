#include "sample/herbs.h"

#include "sample/noise.h"
#include "sample/shape.h"

#include <cmath>

namespace talus::examples {
namespace {

constexpr Vec3 stemGreen{0.06f, 0.115f, 0.028f};

/// Draws a blade or a stem up from the bottom edge, bending ever more. Returns its tip.
Vec2 drawStem(Sketch& sketch, const Nib& root, float length, float lean, float tipRadius) {
    constexpr int joints = 7;
    Nib last{root.place, root.radius, 0.6f * root.color};
    for (int joint = 1; joint <= joints; ++joint) {
        const float along = static_cast<float>(joint) / joints;
        const Nib next{last.place + heading(lean * (0.3f + along * along)) * length / float{joints},
                       glm::mix(root.radius, tipRadius, along * along),
                       root.color * (0.6f + 0.7f * along * length)};
        drawLine(sketch, last, next);
        last = next;
    }
    return last.place;
}

/// The fewer its blades, the broader each is.
Sketch sketchGrass(int blades) {
    const float radius = 0.43f / static_cast<float>(blades);
    constexpr Vec3 lush{0.06f, 0.12f, 0.025f};
    constexpr Vec3 pale{0.14f, 0.175f, 0.045f};
    constexpr Vec3 straw{0.24f, 0.215f, 0.09f};
    Sketch sketch(IVec2(512));
    for (int blade = 0; blade < blades; ++blade) {
        const Vec4 where = randomAt({blade, 0}, 70);
        const Vec4 kind = randomAt({blade, 1}, 70);
        const float aside = where.x - 0.5f;
        const Vec2 root(0.5f + 0.72f * aside, 1);
        const float lean = 0.35f * aside + 1.5f * (where.y - 0.5f) * (1 - std::abs(aside));
        if (blade % 16 != 0) {
            const float length = (0.25f + 0.6f * where.z) * (1 - 1.6f * aside * aside);
            const Vec3 color = kind.x < 0.07f ? straw : glm::mix(lush, pale, where.w);
            drawStem(sketch, {root, radius, color * (0.55f + 0.8f * kind.y)}, length, lean, 0.001f);
            continue;
        }
        const Vec2 ear =
            drawStem(sketch, {root, 0.002f, pale}, 0.65f + 0.22f * where.z, 0.2f * lean, 0.0018f);
        drawLeaf(sketch, ear, ear + heading(0.4f * lean) * 0.11f, 0.005f, straw);
    }
    return sketch;
}

/// Stems with a few leaves, and on each what drawHead(sketch, tip, chance) draws.
template <class DrawHead>
Sketch sketchFlowers(int stems, float tallest, const DrawHead& drawHead) {
    Sketch sketch(IVec2(256));
    for (int stem = 0; stem < stems; ++stem) {
        const Vec4 chance = randomAt({stem, stems}, 71);
        const float aside = (static_cast<float>(stem) + 0.5f) / static_cast<float>(stems) - 0.5f;
        const Vec2 root(0.5f + 0.6f * aside, 1);
        const Vec2 tip = drawStem(sketch, {root, 0.004f, stemGreen},
                                  tallest * (0.55f + 0.45f * chance.x), 0.35f * aside, 0.003f);
        for (int leaf = 0; leaf < 7; ++leaf) {
            const Vec4 kind = randomAt({stem, leaf}, 72);
            const Vec2 stalk = glm::mix(root, tip, 0.7f * kind.x);
            drawLeaf(sketch, stalk, stalk + heading(3 * kind.y - 1.5f) * 0.1f, 0.009f,
                     stemGreen * (0.7f + 0.6f * kind.z));
        }
        drawHead(sketch, tip, chance);
    }
    return sketch;
}

/// A buttercup, or now and then a daisy.
void drawBlossom(Sketch& sketch, Vec2 center, Vec4 chance) {
    constexpr Vec3 yellow{0.75f, 0.55f, 0.02f};
    const bool isDaisy = chance.y < 0.4f;
    const Vec2 squash = Vec2(1, 0.5f + 0.4f * chance.z) * (isDaisy ? 0.04f : 0.028f);
    for (int petal = 0; petal < 9; ++petal)
        drawLeaf(sketch, center,
                 center + heading(fullTurn / 9 * static_cast<float>(petal)) * squash, 0.008f,
                 isDaisy ? Vec3(0.68f) : yellow);
    drawLine(sketch, {center, 0.008f, yellow}, {center, 0.008f, yellow});
}

void drawSpike(Sketch& sketch, Vec2 base, Vec4 chance) {
    const Vec3 color = glm::mix(Vec3(0.09f, 0.08f, 0.27f), Vec3(0.2f, 0.1f, 0.25f), chance.y);
    for (int floret = 0; floret < 44; ++floret) {
        const float up = static_cast<float>(floret) / 44;
        const float around = goldenAngle * static_cast<float>(floret);
        const Vec2 stalk = base - Vec2(0, 0.28f * up);
        drawLeaf(sketch, stalk, stalk + Vec2(std::sin(around) * 0.05f * (1.15f - up), -0.012f),
                 0.006f, color * (0.9f + 0.4f * std::cos(around)) + 0.08f * up);
    }
}

Sketch sketchFrond() {
    Sketch sketch(IVec2(256));
    for (int pair = 0; pair < 24; ++pair) {
        const float along = static_cast<float>(pair) / 24;
        const Vec2 stalk(0.5f, 0.88f - 0.85f * along);
        const float length = 0.62f * (1.04f - along) * ramp(-0.3f, 0.3f, along);
        for (const float angle : {-1.4f, 1.4f})
            drawLeaf(sketch, stalk, stalk + heading(angle) * length, 0.013f,
                     stemGreen * (0.6f + 0.6f * along));
    }
    drawLine(sketch, {{0.5f, 1}, 0.012f, 0.5f * stemGreen}, {{0.5f, 0.02f}, 0.005f, stemGreen});
    return sketch;
}

/// Cards around the origin that lean out, so that they show from above too.
Shape shapeTuft(int cards, Vec2 size) {
    Shape shape;
    for (int card = 0; card < cards; ++card) {
        const float angle = goldenAngle * static_cast<float>(card);
        const Vec3 out = bearing(angle);
        shape.addCard(0.08f * size.x * out - Vec3(0, 0.02f, 0),
                      bearing(angle + fullTurn / 4) * size.x,
                      (Vec3(0, 1, 0) + 0.3f * out) * size.y);
    }
    return shape;
}

Shape shapeFern(int fronds, int joints) {
    Shape shape;
    for (int frond = 0; frond < fronds; ++frond) {
        const float angle = goldenAngle * static_cast<float>(frond);
        const float spread = 0.5f + 0.5f * randomAt({frond, 0}, 73).x;
        shape.addSheet({1, joints}, 0, [&](Vec2 uv) {
            const float along = 1 - uv.y;
            return bearing(angle) * spread * along +
                   bearing(angle - fullTurn / 4) * 0.4f * (uv.x - 0.5f) +
                   Vec3(0, along * (1.5f - 1.1f * spread * along), 0);
        });
    }
    return shape;
}

Result<std::vector<FoliageMesh>> makeHerb(const Sketch& sketch, const Shape& close,
                                          const Shape& distant, const Hooks& hooks) {
    const Result<MeshLayer> look = cutOut(sketch, hooks);
    TALUS_TRY(look);
    return allOf({close.finish({*look}, 0, 1), distant.finish({*look}, 20, 1)});
}

} // namespace

Result<std::vector<FoliageMesh>> makeHerb(Herb herb, const Hooks& hooks) {
    const auto makeTuft = [&](const Sketch& sketch, int cards, Vec2 size) {
        return makeHerb(sketch, shapeTuft(cards, size), shapeTuft(2, size), hooks);
    };
    switch (herb) {
    case Herb::Grass: return makeTuft(sketchGrass(96), 4, {0.7f, 0.44f});
    case Herb::Tussock: return makeTuft(sketchGrass(96), 5, {1.5f, 0.68f});
    case Herb::Reeds: return makeTuft(sketchGrass(48), 3, {0.8f, 1.6f});
    case Herb::Buttercups: return makeTuft(sketchFlowers(11, 0.94f, drawBlossom), 3, {0.6f, 0.55f});
    case Herb::Lupins: return makeTuft(sketchFlowers(5, 0.68f, drawSpike), 3, {0.65f, 0.72f});
    case Herb::Fern: break;
    }
    return makeHerb(sketchFrond(), shapeFern(11, 3), shapeFern(5, 1), hooks);
}

} // namespace talus::examples
