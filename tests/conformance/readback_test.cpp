// Maps that the host has on the GPU.

#include "conformance/conformance.h"
#include "support/cameras.h"
#include "support/weights.h"

#include <glm/gtc/packing.hpp>

namespace talus::test {
namespace {

constexpr auto invalid = ErrorCode::InvalidArgument;

template <class Texel>
HostImage imageOf(TexelLayout layout, IVec2 size, const std::function<Texel(IVec2)>& texelAt) {
    std::vector<Texel> texels;
    forEachPlace(size, [&](IVec2 place) { texels.push_back(texelAt(place)); });
    const std::span bytes = std::as_bytes(std::span(texels));
    return {layout, size, {bytes.begin(), bytes.end()}};
}

HostImage levelGround(float height) {
    return imageOf<float>({ChannelType::Float32, 1}, {8, 8}, [&](IVec2) { return height; });
}

/// The bits of a channel with a linear value.
std::uint32_t encoded(float value, ChannelType type) {
    switch (type) {
    case ChannelType::Unorm8: return glm::packUnorm1x8(value);
    case ChannelType::Srgb8: return glm::packUnorm1x8(1.055f * std::pow(value, 1 / 2.4f) - 0.055f);
    case ChannelType::Unorm16: return glm::packUnorm1x16(value);
    case ChannelType::Float16: return glm::packHalf1x16(value);
    default: return std::bit_cast<std::uint32_t>(value);
    }
}

HostImage filledWith(Vec4 color, TexelLayout layout) {
    if (layout.blueFirst)
        std::swap(color.r, color.b);
    HostImage image{layout, {3, 3}};
    for (int channel = 0; channel < 9 * layout.channels; ++channel) {
        const std::uint32_t bits = encoded(color[channel % layout.channels], layout.type);
        for (std::size_t byte = 0; byte < layout.bytes() / layout.channels; ++byte)
            image.texels.push_back(static_cast<std::byte>(bits >> 8 * byte));
    }
    return image;
}

class GpuMaps : public Conformance {
protected:
    void upload() { unwrap(renderer().upload({.terrains = terrains, .views = {&view, 1}})); }

    /// Gives the count of the edits that arrived.
    std::size_t finish() {
        renderer().finish();
        return unwrap(renderer().applyReadbacks(terrains));
    }

    std::vector<Terrain> terrains{withLayers(flatField({129, 129}).terrain(), 4)};
    const View view{lookDown(16.5f, 33)};
    const MapEdit atTheCorner{into::Heights{}, IVec2(0)};
};

TEST_F(GpuMaps, ArriveInOrderAndAreDrawn) {
    std::size_t arrived = 0;
    for (int step = 1; step <= 12; ++step) {
        upload();
        for (const int part : {0, 1})
            ASSERT_OK(renderer().readBack(levelGround(static_cast<float>(10 * step + part)),
                                          {{0, 0}, {2 - part, 1}}, 0,
                                          {into::Heights{}, IVec2(64)}));
        arrived += unwrap(renderer().applyReadbacks(terrains));
        // The heights tell which was the last to be applied.
        const HeightMap& map = terrains[0].heightMap();
        EXPECT_EQ(map.sample({65, 64}), 10 * ((arrived + 1) / 2));
        EXPECT_EQ(map.sample({64, 64}),
                  10 * ((arrived + 1) / 2) + (arrived > 0 && arrived % 2 == 0));
    }
    EXPECT_EQ(arrived + finish(), 24);
    const Picture picture =
        drawFromAbove(terrains[0], DVec2(-0.5), {1.5, 0.5}, {2, 1}, {.show = Show::Depth});
    EXPECT_NEAR(worldHeight(top, picture.depth[0]), 121, 0.5);
    EXPECT_NEAR(worldHeight(top, picture.depth[1]), 120, 0.5);
}

TEST_F(GpuMaps, ControlWordsKeepTheirBitsAndCutHoles) {
    const HostImage control =
        imageOf<std::uint32_t>({ChannelType::UInt32, 1}, {8, 8}, [](IVec2 texel) {
            return 1 | 2 << 5 | (texel.x + 8 * texel.y) << 10 |
                   (texel == IVec2(5, 3) ? 1 << 18 : 0);
        });
    upload();
    ASSERT_OK(
        renderer().readBack(control, {{2, 1}, {5, 6}}, 0, {into::ControlMap{}, IVec2(62, 61)}));
    EXPECT_EQ(finish(), 1);
    const Terrain& terrain = terrains[0];
    const Image kept = unwrap(terrain.controlMap());
    const auto* words = reinterpret_cast<const std::uint32_t*>(kept.pixels().data());
    forEachPlace({8, 8}, [&](IVec2 texel) {
        const bool read = texel == glm::clamp(texel, IVec2(2, 1), IVec2(6));
        const bool hole = texel == IVec2(5, 3);
        const ControlWord word{1, 2, static_cast<std::uint8_t>(texel.x + 8 * texel.y), hole};
        EXPECT_EQ(words[(60 + texel.y) * 129 + 60 + texel.x], read ? word.encode() : 0);
        EXPECT_EQ(terrain.isHole(texel + 60), hole);
    });
    EXPECT_THAT(weightsAt(terrain, 0), areNear({0, 1 - 36 / 255.0f, 36 / 255.0f, 0}));
}

TEST_F(GpuMaps, EachColourFormatGivesTheColourThatItHolds) {
    std::vector<TexelLayout> layouts{
        {ChannelType::Unorm8, 4, true}, {ChannelType::Srgb8, 4}, {ChannelType::Srgb8, 4, true}};
    for (const ChannelType type :
         {ChannelType::Unorm8, ChannelType::Unorm16, ChannelType::Float16, ChannelType::Float32})
        for (const int channels : {1, 2, 4})
            layouts.push_back({type, channels});
    for (const TexelLayout& layout : layouts) {
        SCOPED_TRACE(&layout - layouts.data());
        upload();
        ASSERT_OK(renderer().readBack(filledWith({0.1f, 0.2f, 0.4f, 0.7f}, layout),
                                      {{0, 0}, {3, 3}}, 0, {into::BlendMap{}, IVec2(62)}));
        EXPECT_EQ(finish(), 1);
        const float green = layout.channels > 1 ? 0.2f : 0;
        const float blue = layout.channels > 2 ? 0.4f : 0;
        EXPECT_THAT(weightsAt(terrains[0], 0),
                    areNear({0.9f - green - blue, 0.1f, green, blue}, 0.006f));
    }
}

TEST_F(GpuMaps, PaintThatIsWrittenWhileDrawnLooksAsIfItHadAlwaysBeenThere) {
    const auto tinted = [] {
        Terrain terrain = flatField({257, 257}).terrain();
        unwrap(terrain.addLayer({.material = {.tint = {1, 0, 0}}}));
        unwrap(terrain.addLayer({.material = {.tint = {0, 1, 0}}}));
        return terrain;
    };
    const std::pair<MapEdit, Image> edits[] = {
        {{into::BlendMap{}}, evenImage(255, {30, 20})},
        {{into::LayerMask{LayerId{1}}}, evenImage(255, {30, 20})},
        {{into::ControlMap{}}, makeImage<std::uint32_t>({30, 20}, [](int, int) { return 1; })}};
    for (const auto& [edit, image] : edits)
        for (const double reach : {32, 128}) { // At the finest level, and at the coarsest.
            const auto look = [&](const Terrain& terrain) {
                return drawFromAbove(terrain, DVec2(-reach), DVec2(reach), IVec2(64),
                                     {.show = Show::Albedo});
            };
            Terrain watched = tinted();
            Terrain unseen = tinted();
            EXPECT_THAT(Vec3(look(watched).colorAt({33, 32})), IsNear(Vec3(1, 0, 0), 0.01));
            for (const IVec2 corner : {IVec2(100), IVec2(120)}) {
                ASSERT_OK(writeMap(watched, {edit.map, corner}, image));
                ASSERT_OK(writeMap(unseen, {edit.map, corner}, image));
                look(watched);
            }
            const Picture followed = look(watched);
            EXPECT_THAT(Vec3(followed.colorAt({33, 32})), IsNear(Vec3(0, 1, 0), 0.01));
            EXPECT_EQ(difference(followed, look(unseen)), 0);
        }
}

TEST_F(GpuMaps, MistakesAreNamedAndLeaveTheRendererUsable) {
    const HostImage ground = levelGround(7);
    const Rect all{{0, 0}, ground.size};
    EXPECT_THAT(freshRenderer()->readBack(ground, all, 0, atTheCorner),
                FailsWith(invalid, "uploaded"));
    upload();
    EXPECT_THAT(renderer().readBack(ground, {}, 0, atTheCorner),
                FailsWith(invalid, "at least one texel"));
    EXPECT_THAT(renderer().readBack(ground, all, 1, atTheCorner),
                FailsWith(invalid, "no terrain 1"));
    EXPECT_OK(renderer().readBack(ground, all, 0, atTheCorner));
    EXPECT_EQ(finish(), 1);
    EXPECT_EQ(terrains[0].heightMap().sample({7, 7}), 7);

    upload();
    EXPECT_OK(renderer().readBack(ground, all, 0, atTheCorner));
    renderer().finish();
    EXPECT_THAT(renderer().applyReadbacks({}), FailsWith(invalid, "no longer"));
    EXPECT_EQ(finish(), 0);
}

} // namespace
} // namespace talus::test
