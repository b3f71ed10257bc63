#pragma once

// Fields that change a value in place. A panel hands them a copy, and applies that if it differs.

#include "program/values.h"

#include <talus/layer.h>
#include <talus/space.h>

#include <imgui.h>

namespace talus::examples {

inline const ImVec4 troubleColor(1, 0.6f, 0.4f, 1);

/// In heights of the font, so that it suits any screen.
inline float ems(float count) {
    return count * ImGui::GetFontSize();
}

void showText(std::string_view text);
/// Dim, and wrapped.
void showHint(std::string_view text);
bool showSection(const char* title, bool startsOpen = true);
/// Puts the next item beside the last, if there is room for a button with this label.
void flowOn(const char* label);
bool button(const char* label, bool isEnabled = true);
/// `name`, or else what stands for it.
std::string labelOf(const std::string& name, const char* kind, std::size_t index);

/// True once Enter is pressed in it.
bool editText(const char* label, std::string& text);

/// From 0 to 1.
void editShare(const char* label, float& value);
void editLinearColor(const char* label, Vec3& color);
void editRange(const char* label, float& low, float& high, const char* format, float least,
               float most);
enum class RuleUnit { Degrees, Meters };
void editRule(const char* label, std::optional<Rule>& rule, const Rule& usual, RuleUnit unit);
void editTransform(Transform& transform);

template <class Number>
constexpr ImGuiDataType dataTypeOf = std::is_same_v<Number, double>  ? ImGuiDataType_Double
                                     : std::is_same_v<Number, float> ? ImGuiDataType_Float
                                     : std::is_same_v<Number, int>   ? ImGuiDataType_S32
                                     : sizeof(Number) == 4           ? ImGuiDataType_U32
                                                                     : ImGuiDataType_U64;

/// A slider that can also be typed in, after Ctrl and a click. Over several powers of ten, it is
/// logarithmic.
template <class Number>
void editWithin(const char* label, Number& value, std::type_identity_t<Number> least,
                std::type_identity_t<Number> most, const char* format = "%.3g") {
    const bool isWide = least > 0 && most >= 200 * least;
    ImGui::SliderScalar(label, dataTypeOf<Number>, &value, &least, &most,
                        std::is_integral_v<Number> ? "%d" : format,
                        ImGuiSliderFlags_NoRoundToFormat |
                            (isWide ? ImGuiSliderFlags_Logarithmic : 0));
}

/// A number that is dragged, or clicked and typed.
template <class Number>
void editNumber(const char* label, Number& value, float step = 1, const char* format = "%.6g") {
    ImGui::DragScalar(label, dataTypeOf<Number>, &value, step, nullptr, nullptr,
                      std::is_integral_v<Number> ? nullptr : format);
}

template <int Count, class Number, glm::qualifier Q>
void editNumber(const char* label, glm::vec<Count, Number, Q>& value, float step = 1,
                const char* format = "%.6g") {
    ImGui::DragScalarN(label, dataTypeOf<Number>, &value.x, Count, step, nullptr, nullptr,
                       std::is_integral_v<Number> ? nullptr : format);
}

/// A box to tick, and under it what `edit` declares.
template <class Value, class Edit>
void editOptional(const char* label, std::optional<Value>& value,
                  const std::type_identity_t<Value>& usual, const Edit& edit) {
    if (bool has = value.has_value(); ImGui::Checkbox(label, &has)) {
        value = has ? std::optional(usual) : std::nullopt;
    }
    if (value) {
        ImGui::PushID(label);
        edit(*value);
        ImGui::PopID();
    }
}

template <class Value, std::size_t Count>
void choose(const char* label, const std::array<Choice<Value>, Count>& choices, Value& value) {
    if (!ImGui::BeginCombo(label, nameOf(choices, value))) {
        return;
    }
    for (const Choice<Value>& choice : choices) {
        if (ImGui::Selectable(choice.name, choice.value == value)) {
            value = choice.value;
        }
    }
    ImGui::EndCombo();
}

} // namespace talus::examples
