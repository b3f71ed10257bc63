#pragma once

// What the subjects share. In this namespace the host's names hide any that Talus adds later.

#include <talus/talus.h>

#include <initializer_list>
#include <string_view>

#define REQUIRE(...)                                                                               \
    ::host::require(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

namespace host {

using namespace talus;

/// Ends the program unless it holds.
void require(bool holds, std::string_view what, const char* file, int line);

inline void take(const Result<>& result) {
    if (!result)
        require(false, result.error().message, __FILE__, __LINE__);
}

template <class T>
T take(Result<T> result) {
    if (!result)
        take(result.error());
    return *std::move(result);
}

/// Whether the values are numbered from 0 in this order, as a host may have stored them.
template <class Enum>
constexpr bool countsUp(std::initializer_list<Enum> values) {
    int next = 0;
    for (const Enum value : values)
        if (static_cast<int>(value) != next++)
            return false;
    return true;
}

bool isNear(double value, double due, double gap = 1e-4);
bool isNear(const DVec3& value, const DVec3& due, double gap = 1e-4);

/// 4 x 4 pixels with `value` in every channel.
Image evenImage(std::uint8_t value, int channels = 1);

/// 33 x 17 samples a metre apart, with the height 8 + x / 2.
Image rampImage();
Terrain ramp();

/// The same, with the layers "grass", which covers all, and "rock".
Terrain grassyRamp();

/// One level triangle at a height of 0, over the corner x, z > 0 of a unit square.
TriangleMesh triangle();

/// Looks straight down on the ramp from 50 m, and sees all of it.
Camera cameraAbove();

/// Sets every field of a frame. It refers to what it is given.
Frame frameOf(const Terrain& terrain, const MeshTerrain& mesh, const View& view);
View viewFromAbove();
RendererSettings rendererSettings();

void useBasics();
void useHeights();
void useSurfaces();
void useMeshes();
void useQueries();
void useEditing();
void useFoliage();
void useStreaming();
void useFiles();
void useOwnBackend();
void useVulkan();
void useOpenGl();

} // namespace host
