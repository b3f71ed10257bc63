#include "viewer/panels/widgets.h"

#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace talus::examples {
namespace {

/// Degrees about X, Y and Z, where the rotation is Ry * Rx * Rz as in scene files.
DVec3 anglesOf(const Rotation& rotation) {
    const glm::dmat3 m =
        glm::mat3_cast(glm::normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z)));
    const double level = std::hypot(m[2][0], m[2][2]);
    const DVec3 radians =
        level > 1e-9 ? DVec3(std::atan2(-m[2][1], level), std::atan2(m[2][0], m[2][2]),
                             std::atan2(m[0][1], m[1][1]))
                     : DVec3(std::atan2(-m[2][1], level), std::atan2(-m[0][2], m[0][0]), 0);
    return glm::degrees(radians) + 0.0; // Without negative zeros.
}

Rotation rotationBy(const DVec3& degrees) {
    const DVec3 radians = glm::radians(degrees);
    return glm::angleAxis(radians.y, DVec3(0, 1, 0)) * glm::angleAxis(radians.x, DVec3(1, 0, 0)) *
           glm::angleAxis(radians.z, DVec3(0, 0, 1));
}

} // namespace

void showText(std::string_view text) {
    ImGui::TextWrapped("%.*s", static_cast<int>(text.size()), text.data());
}

void showHint(std::string_view text) {
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
    showText(text);
    ImGui::PopStyleColor();
}

bool showSection(const char* title, bool startsOpen) {
    return ImGui::CollapsingHeader(title, startsOpen ? ImGuiTreeNodeFlags_DefaultOpen : 0);
}

void flowOn(const char* label) {
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x <
        ImGui::CalcTextSize(label).x + 2 * ImGui::GetStyle().FramePadding.x) {
        ImGui::NewLine();
    }
}

bool button(const char* label, bool isEnabled) {
    ImGui::BeginDisabled(!isEnabled);
    const bool isPressed = ImGui::Button(label);
    ImGui::EndDisabled();
    return isPressed;
}

std::string labelOf(const std::string& name, const char* kind, std::size_t index) {
    return name.empty() ? std::string(kind).append(" ").append(std::to_string(index)) : name;
}

bool editText(const char* label, std::string& text) {
    constexpr std::size_t roomToType = 4096;
    std::string room = text + std::string(roomToType, '\0');
    const bool isEntered =
        ImGui::InputText(label, room.data(), room.size(),
                         ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_EnterReturnsTrue);
    text.assign(room, 0, room.find('\0'));
    return isEntered;
}

void editShare(const char* label, float& value) {
    ImGui::SliderFloat(label, &value, 0, 1, "%.2f", ImGuiSliderFlags_AlwaysClamp);
}

void editLinearColor(const char* label, Vec3& color) {
    constexpr float gamma = 2.2f;
    if (Vec3 shown = glm::pow(color, Vec3(1 / gamma));
        ImGui::ColorEdit3(label, &shown.x, ImGuiColorEditFlags_Float | ImGuiColorEditFlags_HDR)) {
        color = glm::pow(glm::max(shown, 0.0f), Vec3(gamma));
    }
}

void editRange(const char* label, float& low, float& high, const char* format, float least,
               float most) {
    // An end may be infinite, and stays so unless it is changed.
    const Vec2 before = glm::clamp(Vec2(low, high), least, most);
    Vec2 shown = before;
    ImGui::DragFloatRange2(label, &shown.x, &shown.y, std::min((most - least) / 500, 2.0f), least,
                           most, format, nullptr, ImGuiSliderFlags_AlwaysClamp);
    low = shown.x != before.x ? shown.x : low;
    high = shown.y != before.y ? shown.y : high;
}

void editRule(const char* label, std::optional<Rule>& rule, const Rule& usual, RuleUnit unit) {
    const bool isSlope = unit == RuleUnit::Degrees;
    const char* format = isSlope ? "%.0f deg" : "%.0f m";
    editOptional(label, rule, usual, [&](Rule& limits) {
        editRange("From, to", limits.low, limits.high, format, isSlope ? 0 : -1e5f,
                  isSlope ? 90 : 1e5f);
        editOptional("Own softness", limits.softness, (usual.high - usual.low) / 8,
                     [&](float& softness) {
                         ImGui::DragFloat("Softness", &softness, 0.2f, 0, 1e5f, format,
                                          ImGuiSliderFlags_AlwaysClamp);
                     });
    });
}

void editTransform(Transform& transform) {
    editNumber("Position", transform.position, 1, "%.1f");
    const DVec3 before = anglesOf(transform.rotation);
    DVec3 angles = before;
    editNumber("Rotation", angles, 0.5f, "%.1f");
    transform.rotation = angles != before ? rotationBy(angles) : transform.rotation;
    const DVec3 scale = transform.scale;
    editNumber("Scale", transform.scale, 0.01f, "%.3f");
    // A zero is on the way to 0.5, and to a mirror.
    transform.scale = glm::mix(transform.scale, scale, glm::equal(transform.scale, DVec3(0)));
    double size = std::abs(transform.scale.x);
    editWithin("All three", size, 0.01, 1000, "%.3f");
    transform.scale *= size > 0 ? size / std::abs(transform.scale.x) : 1;
}

} // namespace talus::examples
