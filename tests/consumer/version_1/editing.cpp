// Brushes, undo, changes and snapshots.

#include "host.h"

#include <talus/brush.h>
#include <talus/changes.h>
#include <talus/history.h>
#include <talus/snapshots.h>

namespace host {
namespace {

using Mode = tool::Stamp::Mode;
static_assert(countsUp({Mode::Add, Mode::Replace, Mode::OnlyRaise, Mode::OnlyLower}));

double centreOf(const Terrain& terrain) {
    return heightAt(terrain, DVec3(0)).value;
}

void useEveryTool() {
    Terrain terrain = grassyRamp();
    const FoliageId grass = take(terrain.addFoliage({.drawn = false}));
    const Brush brush{.radius = 6,
                      .strength = 1,
                      .falloff = 0.5f,
                      .shape = evenImage(255),
                      .rotation = 45,
                      .slope = Rule{},
                      .altitude = Rule{}};
    // In the variant's order. Each has something to change after those before it.
    const std::vector<Tool> tools{
        tool::Raise{.meters = 3},
        tool::Lower{.meters = 1},
        tool::Smooth{.reach = 2},
        tool::Sharpen{.reach = 2},
        tool::Flatten{.height = 5},
        tool::Ramp{.from = {-4, 4, 0}, .to = {4, 9, 0}},
        tool::Terrace{.meters = 2, .tread = 0.5f},
        tool::Noise{.meters = 1, .size = 4, .octaves = 2, .seed = 7},
        tool::Stamp{.image = evenImage(255), .meters = 6, .mode = Mode::Add},
        tool::ErodeThermal{.angle = 20, .iterations = 4},
        tool::ErodeHydraulic{.rain = 2, .width = 4},
        tool::Paint{.layer = terrain.layerId(1)},
        tool::Erase{.layer = terrain.layerId(1)},
        tool::PaintColor{.color = {1, 0, 0}},
        tool::CutHoles{},
        tool::CloseHoles{},
        tool::PaintFoliage{.layer = grass, .density = 0.5f}};
    for (std::size_t index = 0; index < tools.size(); ++index) {
        const Terrain before = terrain;
        take(dab(terrain, brush, tools[index], DVec3(0)));
        REQUIRE(tools[index].index() == index && !changesBetween(before, terrain).empty());
    }
}

void useStrokes() {
    Terrain terrain = ramp();
    std::array<DVec3, 8> outline{};
    outlineOfDab(terrain, 3, DVec3(0), outline);
    for (const DVec3& point : outline)
        REQUIRE(isNear(std::hypot(point.x, point.z), 3) && isNear(point.y, 8 + point.x / 2));

    Stroke stroke({.radius = 2, .falloff = 0}, tool::Flatten{1}, 0.25);
    take(stroke.moveTo(terrain, {-8, 0, 0}));
    take(stroke.moveTo(terrain, {8, 0, 0}));
    REQUIRE(centreOf(terrain) == 1);
}

void useHistory() {
    const Terrain start = ramp();
    Terrain terrain = start;
    History first(terrain, 1000000);
    Snapshots snapshots(terrain);
    take(dab(terrain, {.radius = 3}, tool::Raise{2}, DVec3(0)));
    first.record(terrain);
    REQUIRE(snapshots.latest() == start);
    snapshots.publish(terrain);
    REQUIRE(centreOf(snapshots.latest()) == 10 && bytesNotShared(start, terrain) > 0);

    const Changes changes = changesBetween(start, terrain);
    REQUIRE(!changes.heights.empty() && changes.paint.empty() && changes.holes.empty() &&
            changes.foliage.empty());
    REQUIRE(!changes.placement && !changes.layers && !changes.foliageLayers && !changes.lod);

    History second(std::move(first));
    History history(start);
    history = std::move(second);
    REQUIRE(history.undoSteps() == 1 && history.bytes() > 0);
    REQUIRE(history.undo(terrain) && centreOf(terrain) == 8 && history.redoSteps() == 1);
    REQUIRE(history.redo(terrain) && centreOf(terrain) == 10);
}

} // namespace

void useEditing() {
    useEveryTool();
    useStrokes();
    useHistory();
}

} // namespace host
