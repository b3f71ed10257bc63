#include "cli/commands.h"
#include "cli/number_lines.h"
#include "program/input.h"
#include "program/numbers.h"
#include "program/values.h"

#include <talus/scatter.h>

#include <charconv>
#include <cmath>
#include <iostream>

namespace talus::examples {
namespace {

/// About so many instances are held at a time.
constexpr double instancesInPart = 32768;

/// In x and z.
struct FlatArea {
    DVec2 low{0};
    DVec2 high{0};
};

struct ScatterOptions {
    Input input{};
    FlatArea area{};
};

FlatArea readFlatArea(const std::string& text) {
    const std::vector<double> sides = readNumbers(text, 4, 4);
    if (!(sides[0] <= sides[2] && sides[1] <= sides[3])) {
        throw UsageError("expected X0,Z0,X1,Z1 with X0 <= X1 and Z0 <= Z1");
    }
    return {{sides[0], sides[1]}, {sides[2], sides[3]}};
}

/// One foliage layer in one area.
class Listing {
public:
    Listing(const Terrain& terrain, std::size_t index, const FlatArea& area)
        : terrain_(terrain), index_(index) {
        const Box bounds = terrain.bounds();
        // An area leaves out its high sides, and the map's own do count.
        area_ = {glm::max(area.low, DVec2(bounds.low.x, bounds.low.z) - 1.0),
                 glm::min(area.high, DVec2(bounds.high.x, bounds.high.z) + 1.0)};
    }

    /// How many instances the density gives, counted as for scatterLimit.
    double expected() const { return expectedIn(area_); }

    /// Areas that together make up the whole, and that each hold few instances.
    std::vector<FlatArea> parts() const {
        std::vector<FlatArea> parts;
        if (area_.low.x < area_.high.x && area_.low.y < area_.high.y) {
            split(area_, parts);
        }
        return parts;
    }

    QueryStatus list(const FlatArea& part, std::vector<FoliageInstance>& instances) const {
        return orThrow(
            scatter(terrain_, terrain_.foliageId(index_), boxOf(part), instances, Loading::Wait));
    }

private:
    static Box boxOf(const FlatArea& area) {
        return {{area.low.x, 0, area.low.y}, {area.high.x, 0, area.high.y}};
    }

    double expectedIn(const FlatArea& area) const {
        return expectedInstances(terrain_, terrain_.foliageId(index_), boxOf(area));
    }

    void split(const FlatArea& area, std::vector<FlatArea>& parts) const {
        const DVec2 sides = area.high - area.low;
        const int axis = sides.x > sides.y ? 0 : 1;
        const double middle = area.low[axis] + sides[axis] / 2;
        FlatArea first = area;
        FlatArea second = area;
        first.high[axis] = second.low[axis] = middle;
        // On a tilted map, narrow parts would each go over much the same ground.
        const double whole = expectedIn(area);
        if (whole <= instancesInPart || expectedIn(first) + expectedIn(second) > 1.7 * whole) {
            parts.push_back(area);
            return;
        }
        split(first, parts);
        split(second, parts);
    }

    const Terrain& terrain_;
    std::size_t index_;
    FlatArea area_{};
};

void printInstances(std::size_t layer, std::span<const FoliageInstance> instances) {
    constexpr std::size_t longestLine = 6 * std::size_t{26};
    std::vector<char> text(instances.size() * longestLine);
    char* next = text.data();
    const auto print = [&](auto number, char separator) {
        next = std::to_chars(next, text.data() + text.size(), number).ptr;
        *next++ = separator;
    };
    for (const FoliageInstance& instance : instances) {
        print(layer, ' ');
        print(instance.position.x, ' ');
        print(instance.position.y, ' ');
        print(instance.position.z, ' ');
        print(instance.yaw, ' ');
        print(instance.scale, '\n');
    }
    std::cout.write(text.data(), next - text.data());
}

void listFoliage(const ScatterOptions& options, const Hooks& hooks) {
    const OpenInput input =
        openInput(options.input, hooks, {.layers = InputUse::Layers::None, .singlePass = true});
    std::vector<Listing> layers;
    for (const Terrain& terrain : input.scene.terrains) {
        for (std::size_t index = 0; index < terrain.foliageCount(); ++index) {
            const double expected = layers.emplace_back(terrain, index, options.area).expected();
            if (expected > scatterLimit) {
                throw Failure(options.input.name() + ": an area may hold " +
                              std::to_string(scatterLimit) +
                              " instances of a layer, but the density of foliage " +
                              std::to_string(layers.size() - 1) + " gives " +
                              formatNumber(std::round(expected)) + "; ask for it in parts");
            }
        }
    }

    std::vector<FoliageInstance> instances;
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        const std::vector<FlatArea> parts = layers[layer].parts();
        for (std::size_t done = 0; done < parts.size() && std::cout; ++done) {
            instances.clear();
            requireLoaded(layers[layer].list(parts[done], instances), input.streamer);
            printInstances(layer, instances);
            if (hooks.progress) {
                hooks.progress("Listing foliage",
                               static_cast<float>(done + 1) / static_cast<float>(parts.size()));
            }
        }
    }
}

} // namespace

void addScatterCommand(Command& program, const Hooks& hooks) {
    const auto options = std::make_shared<ScatterOptions>();
    Command command = program.addCommand(
        "scatter", R"(Print "layer x y z yaw scale" for each foliage instance in an area)");
    addInputOptions(command, options->input, Command::Need::Required);
    command.addOption(
        "--area", "X0,Z0,X1,Z1", "Those with X0 <= x < X1 and Z0 <= z < Z1",
        [options](const std::string& text) { options->area = readFlatArea(text); },
        Command::Need::Required);
    command.setAction([options, &hooks] { listFoliage(*options, hooks); });
}

} // namespace talus::examples
