#include "sample/trees.h"

#include "sample/noise.h"
#include "sample/shape.h"

#include <glm/geometric.hpp>

#include <cmath>

namespace talus::examples {
namespace {

enum Slot : std::uint32_t { Greenery, Wood };
enum class Detail { Near, Middle };

constexpr Vec3 skywards{0, 1, 0};
constexpr Vec3 twigColor{0.05f, 0.035f, 0.022f};

Sketch sketchBark(const Hooks& hooks) {
    return generate(IVec2(128), hooks, [](IVec2 at) {
        const Vec2 uv = Vec2(at) / 128.0f;
        const float furrows = noise(uv * Vec2(16, 4), 60, 4) + noise(uv * Vec2(32, 16), 61, 16);
        const float shade = 0.35f + 0.9f * std::abs(furrows) + 0.3f * randomAt(at, 62).x;
        return Vec4(Vec3(0.115f, 0.098f, 0.072f) * shade, 1);
    });
}

/// A limb that tapers, and bends up from `root` to `tip`.
void addLimb(Shape& shape, Vec3 root, Vec3 tip, float radius, IVec2 cells) {
    shape.addSheet(cells, Wood, [&](Vec2 uv) {
        const float along = (1 - uv.y) * (1 - 0.7f * uv.y);
        const float flare = 1 + 0.35f * ramp(0.15f, 0, along);
        const Vec3 middle = root + (tip - root) * Vec3(std::sqrt(along), along, std::sqrt(along));
        return middle + bearing(fullTurn * uv.x) * radius * flare * (1 - 0.92f * along);
    });
}

/// A twig with needles on both sides. It lightens towards the bough's rim, where growth is new.
void drawNeedles(Sketch& sketch, Vec2 root, float angle, float length, Vec3 green) {
    const Vec2 ahead = heading(angle);
    const std::array sides{heading(angle - 0.75f), heading(angle + 0.75f)};
    const int needles = 2 + static_cast<int>(length * 260);
    for (int needle = 0; needle < needles; ++needle) {
        const float along = static_cast<float>(needle) / static_cast<float>(needles);
        const Vec2 place = root + ahead * length * along;
        const Vec4 chance = randomAt(IVec2(place * 4096.0f), 63);
        const float outwards = glm::length((place - Vec2(0.5f, 1)) * Vec2(1.5f, 1));
        const Vec3 color = green * (0.3f + 0.65f * outwards + 0.3f * along + 0.3f * chance.x);
        drawLine(sketch, {place, 0.003f, 0.75f * color},
                 {place + sides[needle % 2] * (0.014f + 0.01f * chance.y), 0.0015f, 1.2f * color});
    }
}

/// From its root at the bottom to its tip at the top.
Sketch sketchBough(Vec3 green) {
    constexpr int twigs = 26;
    Sketch sketch(IVec2(512));
    drawLine(sketch, {{0.5f, 1}, 0.009f, twigColor}, {{0.5f, 0.2f}, 0.003f, twigColor});
    for (int twig = 0; twig < twigs; ++twig) {
        const Vec4 chance = randomAt({twig, 0}, 64);
        const float along = (static_cast<float>(twig) + chance.x) / twigs;
        const float angle =
            (twig % 2 == 0 ? 1.0f : -1.0f) * (1.05f - 0.4f * along + 0.2f * chance.y);
        const float length =
            (0.05f + 0.66f * (1 - along)) * ramp(-0.25f, 0.35f, along) * (0.55f + 0.45f * chance.z);
        const Vec2 root(0.5f, 0.93f - 0.82f * along);
        const Vec3 color = green * (0.8f + 0.4f * chance.w);
        const int shoots = static_cast<int>(length * 26);
        for (int shoot = 1; shoot < shoots; ++shoot) {
            const float out = static_cast<float>(shoot) / static_cast<float>(shoots);
            drawNeedles(sketch, root + heading(angle) * length * out,
                        angle + (shoot % 2 == 0 ? 0.7f : -0.7f),
                        (0.022f + 0.07f * (1 - out)) *
                            (0.6f + 0.6f * randomAt({twig, shoot}, 64).x),
                        color);
        }
        drawNeedles(sketch, root, angle, length, color);
    }
    drawNeedles(sketch, {0.5f, 0.5f}, 0, 0.47f, green);
    return sketch;
}

/// Boughs sag and turn up at their tips, and their twigs hang to both sides like a roof.
Shape shapeConifer(const Tree& tree, Detail detail) {
    const bool isNear = detail == Detail::Near;
    const int boughs = isNear ? 170 : 64;
    Shape shape;
    for (int bough = 0; bough < boughs; ++bough) {
        const Vec4 chance = randomAt({bough, 0}, tree.seed);
        const float rank = (static_cast<float>(bough) + chance.x) / static_cast<float>(boughs);
        const float up = rank * (1.3f - 0.3f * rank);
        const float length =
            tree.radius * (0.08f + (1 - up) * (0.65f + 0.45f * chance.y) * ramp(-0.3f, 0.15f, up));
        const float angle = goldenAngle * static_cast<float>(bough) + 0.8f * chance.z;
        const Vec3 root(0, glm::mix(tree.bareTrunk, 0.95f * tree.height, up), 0);
        const float rise = -0.8f + 0.9f * up * up + 0.25f * chance.w;
        const float halfWidth = length * (isNear ? 0.36f : 0.5f);
        shape.addSheet({2, isNear ? 2 : 1}, Greenery, [&](Vec2 uv) {
            const float along = 1 - uv.y;
            const float aside = (2 * uv.x - 1) * halfWidth;
            return root + bearing(angle) * length * along + bearing(angle - fullTurn / 4) * aside +
                   skywards * (length * along * (rise + 0.35f * along) - 0.85f * std::abs(aside));
        });
    }
    for (const float angle : {0.0f, fullTurn / 4})
        shape.addCard(skywards * 0.87f * tree.height, bearing(angle) * 0.17f * tree.radius,
                      skywards * 0.13f * tree.height, Greenery);
    addLimb(shape, -skywards, skywards * 0.93f * tree.height, 0.014f * tree.height,
            isNear ? IVec2(8, 5) : IVec2(4, 1));
    return shape;
}

/// Twigs that fan out from the bottom, with leaves that lighten from the back to the front.
Sketch sketchSpray(Vec3 green) {
    constexpr int twigs = 26;
    Sketch sketch(IVec2(256));
    for (int twig = 0; twig < twigs; ++twig) {
        const Vec4 chance = randomAt({twig, 0}, 65);
        const float share = (static_cast<float>(twig) + 0.5f) / twigs;
        const Vec2 tip =
            0.5f + heading(goldenAngle * static_cast<float>(twig)) * 0.42f * std::sqrt(1 - share);
        const Vec2 root = glm::mix(tip, Vec2(0.5f, 0.75f), 0.55f);
        drawLine(sketch, {root, 0.004f, twigColor}, {tip, 0.002f, twigColor});
        for (int leaf = 0; leaf < 16; ++leaf) {
            const Vec4 kind = randomAt({twig, leaf + 1}, 65);
            const Vec2 stalk = glm::mix(tip, root, kind.x * kind.x * 0.8f);
            const Vec2 outwards = heading(fullTurn * kind.y);
            const Vec3 hue = green * Vec3(0.85f + 0.4f * kind.w, 1, 1);
            drawLeaf(sketch, stalk + outwards * 0.015f, stalk + outwards * 0.075f, 0.016f,
                     hue * (0.45f + 0.3f * share + 0.3f * chance.x + 0.45f * kind.z));
        }
    }
    return sketch;
}

/// The direction of one of `count` points that are spread evenly down a sphere.
Vec3 overSphere(int index, int count) {
    const float y = 1 - (2 * static_cast<float>(index) + 1) / static_cast<float>(count);
    return bearing(goldenAngle * static_cast<float>(index)) * std::sqrt(1 - y * y) + skywards * y;
}

/// A crown of lobes, each a ball of cards at the end of a limb.
Shape shapeBroadleaf(const Tree& tree, Detail detail) {
    const bool isNear = detail == Detail::Near;
    const bool isShrub = tree.bareTrunk == 0;
    const int lobes = isShrub ? 6 : 18;
    const int cards = isNear ? 20 : 7;
    const float lobeRadius = tree.radius * (isShrub ? 0.45f : 0.32f);
    const float cardSide = lobeRadius * (isNear ? 1.5f : 2.2f);
    const Vec3 reach = Vec3(tree.radius, (tree.height - tree.bareTrunk) / 2, tree.radius);
    const Vec3 middle = skywards * (tree.bareTrunk + reach.y * (isShrub ? 0.7f : 1));
    Shape shape;
    for (int lobe = 0; lobe < lobes; ++lobe) {
        const Vec4 chance = randomAt({lobe, 0}, tree.seed);
        const Vec3 center =
            middle + overSphere(lobe, lobes) * (reach - lobeRadius) * (0.6f + 0.55f * chance.x);
        for (int card = 0; card < cards; ++card) {
            const Vec3 outwards = overSphere(card, cards);
            const Vec3 askew = Vec3(randomAt({lobe, card + 1}, tree.seed)) - 0.5f;
            const Vec3 facing = glm::normalize(outwards + 1.6f * askew + 0.3f * skywards);
            const Vec3 right = glm::normalize(glm::cross(askew + 0.01f, facing)) * cardSide;
            const Vec3 up = glm::cross(facing, right);
            shape.addCard(center + outwards * lobeRadius * (isNear ? 0.75f : 0.5f) - 0.5f * up,
                          right, up, Greenery);
        }
        if (isNear && !isShrub)
            addLimb(shape, skywards * glm::mix(0.7f * tree.bareTrunk, center.y, 0.35f), center,
                    0.008f * tree.height, {4, 3});
    }
    addLimb(shape, -0.05f * tree.height * skywards, middle + 0.5f * reach.y * skywards,
            0.022f * tree.height, isNear ? IVec2(8, 5) : IVec2(4, 1));
    return shape;
}

Shape crossedCards(int count, Vec2 size) {
    Shape shape;
    for (int card = 0; card < count; ++card) {
        const float angle = fullTurn / 2 * static_cast<float>(card) / static_cast<float>(count);
        shape.addCard(Vec3(0), bearing(angle) * size.x, skywards * size.y);
    }
    return shape;
}

Result<std::vector<FoliageMesh>> makeTree(const Tree& tree, const Sketch& greenery,
                                          Shape (*shapeTree)(const Tree&, Detail), float flatFrom,
                                          const Hooks& hooks) {
    const Sketch bark = sketchBark(hooks);
    const Shape whole = shapeTree(tree, Detail::Near);
    const Vec2 size = whole.sideSize();

    const Result<MeshLayer> leaves = cutOut(greenery, hooks);
    TALUS_TRY(leaves);
    Result<MeshLayer> wood = cutOut(bark, hooks);
    TALUS_TRY(wood);
    *wood = {.material = wood->material, .projection = Projection::Uv};
    wood->tiling.scale = {2, 10};
    const Result<MeshLayer> picture =
        cutOut(whole.sideView(std::array{&greenery, &bark}, size), hooks);
    TALUS_TRY(picture);

    return allOf({whole.finish({*leaves, *wood}, 0, 0.6f),
                  shapeTree(tree, Detail::Middle).finish({*leaves, *wood}, 20 + 3 * size.y, 0.7f),
                  crossedCards(3, size).finish({*picture}, flatFrom, 1),
                  crossedCards(2, size * Vec2(1.15f, 1)).finish({*picture}, 3 * flatFrom, 1)});
}

} // namespace

Result<std::vector<FoliageMesh>> makeConifer(const Tree& tree, const Hooks& hooks) {
    return makeTree(tree, sketchBough(tree.green), shapeConifer, 16 * tree.height, hooks);
}

Result<std::vector<FoliageMesh>> makeBroadleaf(const Tree& tree, const Hooks& hooks) {
    // A round crown gives its cards away from farther off, by the shadow of one on the other.
    return makeTree(tree, sketchSpray(tree.green), shapeBroadleaf, 200 + 35 * tree.height, hooks);
}

} // namespace talus::examples
