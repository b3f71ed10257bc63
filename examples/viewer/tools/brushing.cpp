#include "viewer/tools/gesture.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace talus::examples {
namespace {

LayerId layerToPaint(const Workbench& bench) {
    if (const std::optional<LayerId> layer = bench.chosen.layerIn(bench.document.scene())) {
        return *layer;
    }
    throw Failure("there is no layer to paint: add one on the Layers tab");
}

/// For a stroke that starts at `start`. Not for a ramp.
Tool toolFor(const Workbench& bench, ToolKind kind, const DVec3& start) {
    const ToolSettings& settings = bench.settings;
    const double radius = settings.brush.radius;
    const double lift = 0.06 * radius;
    switch (kind) {
    case ToolKind::Lower: return tool::Lower{lift};
    case ToolKind::Smooth: return tool::Smooth{radius / 5};
    case ToolKind::Sharpen: return tool::Sharpen{radius / 5};
    case ToolKind::Flatten: return tool::Flatten{settings.flattenHeight.value_or(start.y)};
    case ToolKind::Terrace: return settings.terrace;
    case ToolKind::Noise:
        return tool::Noise{.meters = lift * settings.noiseRadii,
                           .size = radius * settings.noiseRadii,
                           .octaves = 5,
                           .seed = settings.noiseSeed};
    case ToolKind::Stamp:
        return tool::Stamp{settings.relief.empty() ? roundHill(129) : settings.relief,
                           radius * settings.reliefRadii, settings.stampMode};
    case ToolKind::Slide: return settings.slide;
    case ToolKind::Rain: return settings.rain;
    case ToolKind::Paint: return tool::Paint{layerToPaint(bench)};
    case ToolKind::Erase: return tool::Erase{};
    case ToolKind::Tint: return settings.tint;
    case ToolKind::CutHoles: return tool::CutHoles{};
    case ToolKind::CloseHoles: return tool::CloseHoles{};
    case ToolKind::Plant: return tool::PaintFoliage{bench.foliage(), settings.foliageDensity};
    case ToolKind::Clear: return tool::PaintFoliage{bench.foliage(), 0};
    default: return tool::Raise{lift};
    }
}

/// Some tools are of no use at less than full strength.
Brush brushFor(Brush brush, ToolKind kind) {
    const bool isHard = infoOf(kind).group == ToolGroup::Holes;
    brush.strength =
        isHard || kind == ToolKind::Ramp || kind == ToolKind::Stamp ? 1 : brush.strength;
    brush.falloff = isHard ? 0 : brush.falloff;
    return brush;
}

/// It aims at the ground as it was, so that what it raises does not come to meet the pointer.
class Brushing final : public Gesture {
public:
    Brushing(const Workbench& bench, ToolKind kind, const Ray& ray, const DVec3& start)
        : bench_(bench),
          before_(bench.terrain()),
          brush_(brushFor(bench.settings.brush, kind)),
          tool_(toolFor(bench, kind, start)),
          spacing_(kind == ToolKind::Slide || kind == ToolKind::Rain ? 0.6 : 0.25) {
        strokeTo(start, ray);
    }

    void moveTo(const Ray& ray) override {
        if (const std::optional<DVec3> point = aimAt(before_, before_.heightMap(), ray)) {
            strokeTo(*point, ray);
        } else {
            stroke_.reset();
        }
    }

    void rest(double seconds) override {
        constexpr double secondsBetweenDabs = 0.08;
        untilDab_ -= seconds;
        if (stroke_ && untilDab_ <= 0) {
            untilDab_ = secondsBetweenDabs;
            bench_.changeTerrain(
                [&](Terrain& terrain) { return dab(terrain, brush_, tool_, last_); });
        }
    }

private:
    void strokeTo(const DVec3& point, const Ray& ray) {
        // Where the pointer slips off a ridge onto far ground, the valley between is not meant.
        const double depths = glm::distance(point, ray.origin) / glm::distance(last_, ray.origin);
        const double radii = glm::distance(point, last_) / brush_.radius;
        if (!stroke_ || radii > 200 || (radii > 4 && std::max(depths, 1 / depths) > 1.5)) {
            stroke_.emplace(brush_, tool_, spacing_);
        }
        last_ = point;
        untilDab_ = 0.3;
        bench_.changeTerrain([&](Terrain& terrain) { return stroke_->moveTo(terrain, point); });
    }

    Workbench bench_;
    Terrain before_;
    Brush brush_;
    Tool tool_;
    double spacing_;
    std::optional<Stroke> stroke_;
    DVec3 last_{0};
    double untilDab_ = 0;
};

class Ramping final : public Gesture {
public:
    Ramping(const Workbench& bench, const DVec3& start) : bench_(bench), ramp_{start, start} {}

    void moveTo(const Ray& ray) override {
        ramp_.to = aimAt(bench_.terrain(), bench_.terrain().heightMap(), ray).value_or(ramp_.to);
    }

    void release() override {
        if (ramp_.to == ramp_.from) {
            return;
        }
        bench_.changeTerrain([&](Terrain& terrain) -> Result<> {
            Stroke stroke(brushFor(bench_.settings.brush, ToolKind::Ramp), ramp_);
            TALUS_TRY(stroke.moveTo(terrain, ramp_.from));
            return stroke.moveTo(terrain, ramp_.to);
        });
    }

    std::optional<DVec3> anchor() const override { return ramp_.from; }

private:
    Workbench bench_;
    tool::Ramp ramp_;
};

} // namespace

std::unique_ptr<Gesture> startBrushing(const Workbench& bench, ToolKind kind, const Ray& ray) {
    const std::optional<DVec3> start = aimAt(bench.terrain(), bench.terrain().heightMap(), ray);
    if (!start) {
        return nullptr;
    }
    if (kind == ToolKind::Ramp) {
        return std::make_unique<Ramping>(bench, *start);
    }
    auto brushing = std::make_unique<Brushing>(bench, kind, ray, *start);
    return kind == ToolKind::Stamp ? nullptr : std::move(brushing);
}

} // namespace talus::examples
