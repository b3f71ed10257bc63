#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"
#include "viewer/view/residency.h"

#include <glm/common.hpp>
#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace talus::examples {
namespace {

constexpr int squaresAcross = 96;

double inMebibytes(std::size_t bytes) {
    return static_cast<double>(bytes) / mebibyte;
}

/// From bright red at the finest level to dark blue.
ImColor colorOf(int level) {
    const float coarseness = std::min(static_cast<float>(level) / 8, 1.0f);
    return level == ResidencyMap::nothingLoaded
               ? ImColor(0, 0, 0)
               : ImColor::HSV(0.7f * coarseness, 0.75f, 1 - 0.5f * coarseness);
}

void showUse(const char* label, std::size_t bytes, std::size_t budget) {
    if (budget == unlimited) {
        ImGui::Text("%s: %.1f MiB", label, inMebibytes(bytes));
    } else {
        ImGui::Text("%s: %.1f of %.0f MiB", label, inMebibytes(bytes), inMebibytes(budget));
    }
}

void showStatistics(const OpenInput& input, const StreamStatistics& tiles, const Counts& counts) {
    const MemoryUse& gpu = counts.memory;
    showUse("CPU tiles", tiles.bytes, input.budget);
    showUse("GPU pages", gpu.heights + gpu.normals + gpu.weights + gpu.colors, counts.pageBudget);
    ImGui::Text("Tiles: %zu, %zu to come", tiles.tiles, tiles.queued + tiles.underWay);
    ImGui::Text("Loads: %.0f", static_cast<double>(tiles.loads));
    if (tiles.overBudget > 0) {
        ImGui::TextColored(troubleColor, "No room for %zu tiles", tiles.overBudget);
    }
    if (counts.frame.coarsening > 1) {
        ImGui::TextColored(troubleColor, "Coarsened %.1f times", double{counts.frame.coarsening});
    }
}

/// `eye` is from 0 to 1 across the map.
void showMap(const ResidencyMap& map, const DVec2& eye) {
    const float square = 2 * std::round(ImGui::GetFontSize() / 13);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const auto onScreen = [&](Vec2 squares) {
        return ImVec2(corner.x + squares.x * square, corner.y + squares.y * square);
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (int y = 0; y < map.size.y; ++y) {
        for (int first = 0, end = 1; end <= map.size.x; ++end) {
            const int level = map.levelAt({first, y});
            if (end == map.size.x || map.levelAt({end, y}) != level) {
                list.AddRectFilled(onScreen(Vec2(first, y)), onScreen(Vec2(end, y + 1)),
                                   colorOf(level));
                first = end;
            }
        }
    }
    const Vec2 size(map.size);
    list.AddCircle(onScreen(Vec2(glm::clamp(eye, 0.0, 1.0)) * size), 2 * square, IM_COL32_WHITE);
    ImGui::Dummy({size.x * square, size.y * square});
}

void showLegend(const ResidencyMap& map) {
    ImGui::BeginGroup();
    for (int level = 0; const std::size_t tiles : map.byLevel) {
        const float side = ImGui::GetFontSize();
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + side, corner.y + side},
                                                  colorOf(level));
        ImGui::Dummy({side, side});
        ImGui::SameLine();
        ImGui::Text("%d: %zu", level++, tiles);
    }
    ImGui::EndGroup();
}

void showResidency(const Terrain& terrain, const DVec3& eye) {
    const ResidencyMap map = mapResidency(terrain.heightMap(), squaresAcross);
    if (map.byLevel.empty()) {
        ImGui::TextUnformatted("Its heights are not streamed.");
        return;
    }
    const DVec3 grid = terrain.toGrid(eye);
    showMap(map, DVec2(grid.x, grid.z) / DVec2(terrain.heightMap().samples() - 1));
    ImGui::SameLine();
    showLegend(map);
}

void showFailures(const Streamer& streamer) {
    constexpr std::size_t mostShown = 3;
    const std::vector<Error> failures = streamer.failures();
    ImGui::TextColored(troubleColor, "Failed: %zu", failures.size());
    ImGui::SameLine();
    if (ImGui::SmallButton("Try again")) {
        streamer.forgetFailures();
    }
    ImGui::PushTextWrapPos(22 * ImGui::GetFontSize());
    for (const Error& error : std::span(failures).first(std::min(failures.size(), mostShown))) {
        ImGui::TextUnformatted(error.message.c_str());
    }
    ImGui::PopTextWrapPos();
}

} // namespace

void showStreaming(const OpenInput& input, const DVec3& eye, const Counts& counts) {
    const StreamStatistics tiles = input.streamer.statistics();
    if (tiles.loads == 0 && tiles.failed == 0) {
        return;
    }
    const float margin = ImGui::GetFontSize();
    ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x - margin, 2 * margin}, ImGuiCond_Always,
                            {1, 0});
    // It is of interest under a budget, and once something has gone wrong.
    ImGui::SetNextWindowCollapsed(counts.pageBudget == unlimited && tiles.failed == 0,
                                  ImGuiCond_Appearing);
    if (ImGui::Begin("Streaming", nullptr, ImGuiWindowFlags_AlwaysAutoResize)) {
        showStatistics(input, tiles, counts);
        if (tiles.failed > 0) {
            showFailures(input.streamer);
        }
        for (int index = 0; const Terrain& terrain : input.scene.terrains) {
            const std::string label = "Tiles of height map " + std::to_string(index) + " by level";
            if (ImGui::CollapsingHeader(label.c_str(),
                                        index++ == 0 ? ImGuiTreeNodeFlags_DefaultOpen : 0)) {
                showResidency(terrain, eye);
            }
        }
    }
    ImGui::End();
}

} // namespace talus::examples
