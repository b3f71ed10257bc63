// Versions, results, hooks, images, masks and spaces.

#include "host.h"

#include <talus/export.h>
#include <talus/handle.h>
#include <talus/hooks.h>
#include <talus/image.h>
#include <talus/mask.h>
#include <talus/result.h>
#include <talus/space.h>
#include <talus/vectors.h>
#include <talus/version.h>

#include <glm/gtc/quaternion.hpp>

#if TALUS_VERSION_MAJOR != PACKAGE_VERSION_MAJOR ||                                                \
    TALUS_VERSION_MINOR != PACKAGE_VERSION_MINOR || TALUS_VERSION_PATCH != PACKAGE_VERSION_PATCH
#error "The headers and the package differ in their version"
#endif

namespace host {
namespace {

static_assert(countsUp({ErrorCode::InvalidArgument, ErrorCode::FileAccess, ErrorCode::DamagedData,
                        ErrorCode::Unsupported, ErrorCode::LimitExceeded, ErrorCode::OutOfMemory,
                        ErrorCode::DeviceFailure, ErrorCode::Cancelled, ErrorCode::Outdated}));
static_assert(countsUp({LogLevel::Info, LogLevel::Warning}));
static_assert(countsUp({SampleType::UInt8, SampleType::UInt16, SampleType::Int16,
                        SampleType::UInt32, SampleType::Float32}));
static_assert(countsUp({Channel::Red, Channel::Green, Channel::Blue, Channel::Alpha}));
static_assert(countsUp({Space::RightHandedYUp, Space::LeftHandedYUp, Space::RightHandedZUp,
                        Space::LeftHandedZUp}));
static_assert(maxSide >= 1048577);
static_assert(std::is_same_v<ModifierId, Handle<HeightModifier>>);

Result<int> half(int number) {
    if (number % 2 != 0)
        return Error{.code = ErrorCode::InvalidArgument, .message = "odd"};
    return number / 2;
}

Result<> checkEven(int number) {
    TALUS_TRY(half(number));
    return {};
}

void useResults() {
    Result<int> result = half(4);
    ++*result;
    REQUIRE(result && *std::as_const(result) == 3 && *half(8) == 4);
    REQUIRE(half(3).error().code == ErrorCode::InvalidArgument);
    REQUIRE(checkEven(2) && !checkEven(3) && checkEven(3).error().message == "odd");

    Result<Rect> rect = Rect{.corner = {1, 2}, .size = {3, 4}};
    rect->corner.x = 5;
    REQUIRE(std::as_const(rect)->size == IVec2(3, 4) && *rect == Rect{{5, 2}, {3, 4}});
}

void useHooks() {
    const Hooks hooks{.log = [](LogLevel, std::string_view) {},
                      .parallelFor =
                          [](std::size_t count, const std::function<void(std::size_t)>& job) {
                              while (count-- > 0)
                                  job(count);
                          },
                      .memory = std::pmr::new_delete_resource(),
                      .progress = [](std::string_view, float) { return false; },
                      .vectorCode = false};
    const Result<HeightMap> cancelled = HeightMap::create(rampImage(), {}, hooks);
    REQUIRE(!cancelled && cancelled.error().code == ErrorCode::Cancelled);
}

void useImages() {
    const ImageDesc desc{.size = {2, 1}, .channels = 2, .type = SampleType::UInt16};
    REQUIRE(desc.pixelBytes() == 4 && desc.rowBytes() == 8 && desc.totalBytes() == 8);

    const auto samples = std::make_shared<std::array<std::uint16_t, 4>>();
    *samples = {0, 65535, 65535, 0};
    const std::span<const std::byte> bytes = as_bytes(std::span(*samples));
    const Image copy = take(Image::create(desc, bytes, Hooks{}));
    const Image wrapped = take(Image::wrap(desc, bytes, samples));
    REQUIRE(take(Image::wrap(desc, bytes, nullptr)) == copy);
    REQUIRE(wrapped.pixels().data() == bytes.data() && wrapped.desc() == desc);
    REQUIRE(Image().empty() && copy.size() == IVec2(2, 1) &&
            copy.pixel({1, 0}) == Vec4(1, 1, 1, 0));

    const Mask alpha = take(Mask::create(copy, Channel::Alpha, Hooks{}));
    REQUIRE(take(imageOf(alpha, Hooks{})).pixel({0, 0}).x == 1);
    const ImageRows rows{.desc = desc, .read = copy.rows().read};
    REQUIRE(take(Mask::fromRows(rows, Channel::Red, Hooks{})).size() == IVec2(2, 1));
    REQUIRE(Mask().empty() && take(Mask::even({8, 8}, 0.5f)) != alpha);
}

void useSpaces() {
    const Rotation halfTurn = glm::angleAxis(glm::radians(180.0), glm::dvec3(0, 0, 1));
    REQUIRE(isNear({halfTurn.x, halfTurn.y, halfTurn.z}, {0, 0, 1}) && isNear(halfTurn.w, 0));
    REQUIRE(halfTurn != Rotation());

    const Transform transform{.position = {100, 0, 0}, .rotation = halfTurn, .scale = {2, 1, 1}};
    const TerrainDesc desc{.space = Space::RightHandedZUp, .transform = transform, .lod = {}};
    Terrain terrain = take(Terrain::create(ramp().heightMap(), desc, Hooks{}));
    REQUIRE(terrain.space() == Space::RightHandedZUp && terrain.transform() == transform);
    REQUIRE(isNear(terrain.toWorld({32, 5, 0}), {68, -8, 5}));
    REQUIRE(isNear(terrain.toGrid({68, -8, 5}), {32, 5, 0}));

    const Terrain before = terrain;
    REQUIRE(terrain == before);
    take(terrain.setTransform({}));
    const Box bounds = terrain.bounds();
    REQUIRE(terrain != before && isNear(bounds.low, {-16, -8, 0}, 0.01) &&
            isNear(bounds.high, {16, 8, 16}, 0.01));
}

} // namespace

void useBasics() {
    useResults();
    useHooks();
    useImages();
    useSpaces();
}

} // namespace host
