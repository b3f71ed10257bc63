#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace talus::examples {
namespace {

constexpr ImU32 shadeColor = IM_COL32(0, 0, 0, 120);
constexpr ImU32 chosenColor = IM_COL32(255, 190, 60, 255);

ImVec2 onScreen(const DVec2& pixel) {
    const Vec2 near(glm::clamp(pixel, -1e5, 1e5));
    return {near.x, near.y};
}

/// With a dark edge, so that it shows on snow too.
void drawGuideLine(const Lens& lens, const DVec3& from, const DVec3& to, ImU32 color, float width) {
    const std::optional<DVec2> start = lens.pixelOf(from);
    const std::optional<DVec2> end = lens.pixelOf(to);
    if (start && end) {
        ImDrawList& list = *ImGui::GetBackgroundDrawList();
        list.AddLine(onScreen(*start + 1.0), onScreen(*end + 1.0), shadeColor, width);
        list.AddLine(onScreen(*start), onScreen(*end), color, width);
    }
}

void drawRing(const Lens& lens, std::span<const DVec3> ring, ImU32 color, float width) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
        drawGuideLine(lens, ring[i], ring[(i + 1) % ring.size()], color, width);
    }
}

void drawMarker(const DVec2& pixel, const Marker& marker, bool isChosen) {
    // A triangle for a modifier, a dot for a road's point and a diamond for a mesh.
    const int corners = std::array{3, 12, 4}.at(marker.object.index());
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddNgonFilled(onScreen(pixel), ems(0.65f), shadeColor, corners);
    list.AddNgonFilled(onScreen(pixel), ems(0.45f), isChosen ? chosenColor : IM_COL32_WHITE,
                       corners);
}

} // namespace

void declareScene(Editor& editor, const Lens& lens, const Guides& guides) {
    ImGui::GetBackgroundDrawList()->AddImage(idOf(Texture::Scene), onScreen(lens.area.corner),
                                             onScreen(lens.area.corner + lens.area.size));
    drawRing(lens, guides.core, IM_COL32(255, 255, 255, 130), ems(0.07f));
    drawRing(lens, guides.rim, IM_COL32_WHITE, ems(0.13f));
    for (const auto& [from, to] : guides.lines) {
        drawGuideLine(lens, from, to, chosenColor, ems(0.1f));
    }
    // The far points of a road would only hide one another.
    DVec2 last(-1e6);
    for (const Marker& marker : guides.markers) {
        const DVec2 pixel = lens.pixelOf(marker.position).value_or(DVec2(-1e6));
        const bool isChosen = marker.object == editor.chosen().object;
        if (pixel.x >= 0 && pixel.y >= 0 && (isChosen || glm::distance(pixel, last) > ems(1.3f))) {
            drawMarker(pixel, marker, isChosen);
            last = pixel;
        }
    }
}

} // namespace talus::examples
