#pragma once

#include "viewer/document/document.h"
#include "viewer/tools/lens.h"
#include "viewer/tools/objects.h"
#include "viewer/tools/settings.h"

namespace talus::examples {

/// What the tools work with. All of it outlives a gesture.
struct Workbench {
    Document& document;
    Chosen& chosen;
    const ToolSettings& settings;

    /// Throws a Failure if there is no height map.
    const Terrain& terrain() const {
        if (const Terrain* found = chosen.terrainIn(document.scene())) {
            return *found;
        }
        throw Failure("this tool needs a height map, and there is none");
    }

    FoliageId foliage() const {
        if (const std::optional<FoliageId> found = chosen.foliageIn(document.scene())) {
            return *found;
        }
        throw Failure("there is no foliage yet: add some on the Foliage tab");
    }

    void changeTerrain(const std::function<Result<>(Terrain&)>& edit) const {
        document.changeTerrain(chosen.heightMap, edit);
    }
};

/// What a tool does from the press of the button to its release. Each call may throw a Failure.
class Gesture {
public:
    Gesture() = default;
    virtual ~Gesture() = default;
    Gesture(const Gesture&) = delete;
    Gesture& operator=(const Gesture&) = delete;

    virtual void moveTo(const Ray& ray) = 0;
    /// The pointer has been still for so much longer.
    virtual void rest(double /*seconds*/) {}
    virtual void release() {}

    /// Where a line to the pointer should be shown from.
    virtual std::optional<DVec3> anchor() const { return std::nullopt; }
};

// Each gives null if the press was all that there is to do, or has met nothing.

/// For the tools that use a brush.
std::unique_ptr<Gesture> startBrushing(const Workbench& bench, ToolKind kind, const Ray& ray);

/// Chooses an object, and moves it over the ground. `grip` is where the ray has met it.
std::unique_ptr<Gesture> startDragging(const Workbench& bench, const Marker& grip, const Ray& ray);

/// For the tools that add or remove one thing.
std::unique_ptr<Gesture> startPlacing(const Workbench& bench, ToolKind kind, const Ray& ray);

} // namespace talus::examples
