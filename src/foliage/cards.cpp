#include "base/errors.h"
#include "base/trigonometry.h"

#include <talus/foliage.h>

namespace talus {

Result<FoliageMesh> foliageCards(const Image& color, float height, int count) {
    constexpr int mostCards = 16;
    if (color.empty())
        return invalid("foliage cards need an image");
    if (!(height > 0 && height <= 1e6f))
        return invalid("the height of foliage cards must be above 0, but it is ", height);
    if (count < 1 || count > mostCards)
        return invalid("there must be from 1 to ", mostCards, " foliage cards, not ", count);

    const double halfWidth = 0.5 * height * color.size().x / color.size().y;
    TriangleMeshDesc desc;
    desc.normalCount = desc.tangentCount = static_cast<std::uint32_t>(count);
    for (std::uint32_t card = 0; card < desc.normalCount; ++card) {
        const Vec2 side = cosineAndSine(180.0 * card / count) * halfWidth;
        const std::array<Vec2, 4> uvs{{{0, 1}, {1, 1}, {1, 0}, {0, 0}}};
        for (const Vec2& uv : uvs)
            desc.positions.emplace_back(side.x * (2 * uv.x - 1), height * (1 - uv.y),
                                        side.y * (2 * uv.x - 1));
        for (std::uint32_t corner = 1; corner <= 2; ++corner)
            desc.faces.push_back({.vertices = {4 * card, 4 * card + corner, 4 * card + corner + 1},
                                  .normals = {card, card, card},
                                  .tangents = {card, card, card},
                                  .uvs = {{uvs[0], uvs[corner], uvs[corner + 1]}}});
    }
    Result<TriangleMesh> mesh = TriangleMesh::create(std::move(desc));
    TALUS_TRY(mesh);

    MeshLayer look{.material = {.color = color},
                   .projection = Projection::Uv,
                   .twoSided = true,
                   .alphaCutoff = 0.5f};
    look.tiling.wrap = Wrap::Clamp;
    return FoliageMesh{.mesh = *std::move(mesh), .layers = {look}, .rounding = 1};
}

} // namespace talus
