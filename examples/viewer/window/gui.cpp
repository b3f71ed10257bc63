#include "viewer/window/gui.h"

#include "program/paths.h"

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace talus::examples {
namespace {

/// Those that editing text takes.
constexpr auto textKeys =
    std::to_array<std::pair<int, ImGuiKey>>({{GLFW_KEY_TAB, ImGuiKey_Tab},
                                             {GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
                                             {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
                                             {GLFW_KEY_HOME, ImGuiKey_Home},
                                             {GLFW_KEY_END, ImGuiKey_End},
                                             {GLFW_KEY_DELETE, ImGuiKey_Delete},
                                             {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
                                             {GLFW_KEY_ENTER, ImGuiKey_Enter},
                                             {GLFW_KEY_ESCAPE, ImGuiKey_Escape},
                                             {GLFW_KEY_A, ImGuiKey_A},
                                             {GLFW_KEY_C, ImGuiKey_C},
                                             {GLFW_KEY_V, ImGuiKey_V},
                                             {GLFW_KEY_X, ImGuiKey_X}});

/// The system's, where it is in its usual place: the built-in one has few letters, and is sharp
/// only at whole multiples of its size.
void addFont(float scale) {
    // Latin, Greek and Cyrillic.
    static constexpr std::array<ImWchar, 5> letters{0x20, 0x24F, 0x370, 0x4FF, 0};
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    for (const char* path :
         {"C:/Windows/Fonts/tahoma.ttf", "/System/Library/Fonts/Supplemental/Tahoma.ttf",
          "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans.ttf",
          "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf"}) {
        if (isOnDisk(path) && atlas.AddFontFromFileTTF(path, std::round(15 * scale), nullptr,
                                                       letters.data()) != nullptr) {
            return;
        }
    }
    ImFontConfig font;
    font.SizePixels = 13 * std::max(std::round(scale), 1.0f);
    font.OversampleH = 1;
    font.PixelSnapH = true;
    atlas.AddFontDefault(&font);
}

ImGuiStyle editorStyle(float scale) {
    ImGuiStyle style;
    style.WindowRounding = style.PopupRounding = 5;
    style.FrameRounding = style.GrabRounding = 3;
    style.WindowBorderSize = 0;
    style.ItemSpacing = {6, 5};
    style.ScaleAllSizes(scale);

    const auto paint = [&](std::initializer_list<ImGuiCol> parts, const ImVec4& color) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = color;
        }
    };
    paint({ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_MenuBarBg}, {0.11f, 0.12f, 0.13f, 0.96f});
    paint(
        {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Tab, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive},
        {0.21f, 0.22f, 0.24f, 1});
    paint({ImGuiCol_Header}, {0.25f, 0.30f, 0.31f, 1});
    paint({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
           ImGuiCol_TabHovered},
          {0.30f, 0.38f, 0.39f, 1});
    paint(
        {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TabActive},
        {0.16f, 0.47f, 0.44f, 1});
    paint({ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive,
           ImGuiCol_PlotHistogram},
          {0.24f, 0.62f, 0.56f, 1});
    paint({ImGuiCol_TextDisabled}, {0.62f, 0.64f, 0.66f, 1});
    paint({ImGuiCol_ModalWindowDimBg}, {0, 0, 0, 0.35f});
    return style;
}

} // namespace

Gui::Gui(Window& window) : window_(window) {
    IMGUI_CHECKVERSION();
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.ConfigDragClickToInputText = true;
    io.ClipboardUserData = &window;
    io.GetClipboardTextFn = [](void* owner) { return static_cast<Window*>(owner)->clipboard(); };
    io.SetClipboardTextFn = [](void* owner, const char* text) {
        static_cast<Window*>(owner)->setClipboard(text);
    };
    fitToScreen();
}

Gui::~Gui() {
    ImGui::DestroyContext();
}

bool Gui::fitToScreen() {
    const float scale = std::clamp(window_.contentScale(), 1.0f, 4.0f);
    if (std::exchange(scale_, scale) == scale) {
        return false;
    }
    addFont(scale);
    ImGui::GetStyle() = editorStyle(scale);
    return true;
}

void Gui::update(const Events& events, const std::function<void()>& declare) {
    ImGuiIO& io = ImGui::GetIO();
    const Vec2 size(window_.size());
    io.DisplaySize = {size.x, size.y};
    // A slow frame must not make a key repeat.
    io.DeltaTime = std::clamp(static_cast<float>(events.seconds), 1e-6f, 0.1f);
    io.MousePos = {Vec2(events.pointer).x, Vec2(events.pointer).y};
    std::ranges::copy(events.buttons, io.MouseDown);
    io.MouseWheel = static_cast<float>(events.wheel);
    passKeys(events);

    ImGui::NewFrame();
    declare();
    ImGui::Render();
}

void Gui::passKeys(const Events& events) const {
    ImGuiIO& io = ImGui::GetIO();
    for (const char32_t character : events.text) {
        io.AddInputCharacter(character);
    }
    for (const auto& [code, key] : textKeys) {
        const bool isDown =
            window_.isHeld(code) || (key == ImGuiKey_Enter && window_.isHeld(GLFW_KEY_KP_ENTER));
#if IMGUI_VERSION_NUM >= 18900
        io.AddKeyEvent(key, isDown);
#else
        io.KeyMap[key] = code;
        io.KeysDown[code] = isDown;
#endif
    }
#if IMGUI_VERSION_NUM >= 18900
    io.AddKeyEvent(ImGuiMod_Ctrl, window_.isControlHeld());
    io.AddKeyEvent(ImGuiMod_Shift, window_.isShiftHeld());
#else
    io.KeyCtrl = window_.isControlHeld();
    io.KeyShift = window_.isShiftHeld();
#endif
}

bool Gui::hasMouse() const {
    return ImGui::GetIO().WantCaptureMouse;
}

bool Gui::hasKeyboard() const {
    return ImGui::GetIO().WantTextInput;
}

bool Gui::isEditing() const {
    return ImGui::IsAnyItemActive();
}

} // namespace talus::examples
