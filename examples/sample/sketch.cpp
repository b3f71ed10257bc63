#include "sample/sketch.h"

#include "sample/pixels.h"
#include "sample/texture.h"

#include <glm/geometric.hpp>

#include <cmath>

namespace talus::examples {

void drawLine(Sketch& sketch, const Nib& from, const Nib& to) {
    const auto side = static_cast<float>(sketch.size().x);
    const Vec2 start = from.place * side - 0.5f;
    const Vec2 along = (to.place - from.place) * side;
    const Vec2 projector = along / std::max(glm::dot(along, along), 1e-6f);
    const float reach = std::max(from.radius, to.radius) * side + 0.5f;
    const IVec2 first = glm::max(IVec2(glm::min(start, start + along) - reach) + 1, 0);
    const IVec2 last = glm::min(IVec2(glm::max(start, start + along) + reach), sketch.size() - 1);
    for (int row = first.y; row <= last.y; ++row) {
        for (int column = first.x; column <= last.x; ++column) {
            const Vec2 offset = Vec2(column, row) - start;
            const float t = std::clamp(glm::dot(offset, projector), 0.0f, 1.0f);
            const float cover =
                glm::mix(from.radius, to.radius, t) * side + 0.5f - glm::length(offset - t * along);
            if (cover <= 0)
                continue;
            Vec4& texel = sketch[IVec2(column, row)];
            const float ink = std::min(cover, 1.0f);
            const float opacity = texel.a + ink * (1 - texel.a);
            texel = {glm::mix(Vec3(texel), glm::mix(from.color, to.color, t), ink / opacity),
                     opacity};
        }
    }
}

void drawLeaf(Sketch& sketch, Vec2 stalk, Vec2 tip, float halfWidth, Vec3 color) {
    const Nib widest{glm::mix(stalk, tip, 0.42f), halfWidth, color};
    drawLine(sketch, {stalk, 0, 0.7f * color}, widest);
    drawLine(sketch, widest, {tip, 0, 1.2f * color});
}

Vec2 heading(float radians) {
    return {std::sin(radians), -std::cos(radians)};
}

Result<MeshLayer> cutOut(const Sketch& sketch, const Hooks& hooks) {
    // Filtering mixes in the colour of what is cut away, so that gets the mean of the rest.
    Vec4 sum(0);
    for (const Vec4& texel : sketch.values())
        sum += texel.a * Vec4(Vec3(texel), 1);
    const Vec4 clear(Vec3(sum) / std::max(sum.a, 1.0f), 0);

    const auto pixelAt = [&](IVec2 at) {
        return toSrgbPixel(sketch[at].a > 0 ? sketch[at] : clear);
    };
    const Result<Image> image = toImage(generate(sketch.size(), hooks, pixelAt), hooks);
    TALUS_TRY(image);
    MeshLayer look{.material = {.color = *image},
                   .projection = Projection::Uv,
                   .twoSided = true,
                   .alphaCutoff = 0.5f};
    look.tiling.wrap = Wrap::Clamp;
    return look;
}

} // namespace talus::examples
