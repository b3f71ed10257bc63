#pragma once

// The words of a scene file that both its reader and its writer need.

#include <talus/foliage.h>

#include <string_view>
#include <utility>

namespace talus::io {

/// Where a value has several names, the first is the one to write.
template <class Value>
using Named = std::pair<std::string_view, Value>;

inline constexpr Named<Image Material::*> mapKeys[] = {
    {"color", &Material::color},         {"normal", &Material::normal},
    {"roughness", &Material::roughness}, {"metallic", &Material::metallic},
    {"occlusion", &Material::occlusion}, {"height", &Material::height}};

inline constexpr Named<float Material::*> amountKeys[] = {
    {"normal_strength", &Material::normalStrength},
    {"roughness_factor", &Material::roughnessFactor},
    {"metallic_factor", &Material::metallicFactor},
    {"occlusion_strength", &Material::occlusionStrength},
    {"height_strength", &Material::heightStrength},
    {"displacement", &Material::displacement}};

inline constexpr Named<float FoliageLayer::*> foliageAmountKeys[] = {
    {"yaw_jitter", &FoliageLayer::yawJitter},     {"tilt_jitter", &FoliageLayer::tiltJitter},
    {"alignment", &FoliageLayer::alignment},      {"offset", &FoliageLayer::offset},
    {"min_distance", &FoliageLayer::minDistance}, {"sway", &FoliageLayer::sway},
    {"tint_jitter", &FoliageLayer::tintJitter}};

inline constexpr Named<NormalConvention> conventionNames[] = {
    {"opengl", NormalConvention::OpenGL}, {"directx", NormalConvention::DirectX}};

inline constexpr Named<Projection> projectionNames[] = {
    {"planar", Projection::Planar}, {"cube", Projection::Cube}, {"uv", Projection::Uv}};

inline constexpr Named<Axis> axisNames[] = {
    {"-y", Axis::NegativeY}, {"+y", Axis::PositiveY}, {"-z", Axis::NegativeZ},
    {"+z", Axis::PositiveZ}, {"-x", Axis::NegativeX}, {"+x", Axis::PositiveX},
    {"y", Axis::PositiveY},  {"z", Axis::PositiveZ},  {"x", Axis::PositiveX}};

inline constexpr Named<Filter> filterNames[] = {{"linear", Filter::Linear},
                                                {"nearest", Filter::Nearest}};

inline constexpr Named<Wrap> wrapNames[] = {
    {"repeat", Wrap::Repeat}, {"mirror", Wrap::Mirror}, {"clamp", Wrap::Clamp}};

} // namespace talus::io
