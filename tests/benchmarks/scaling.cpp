// The same jobs on scenes of several sizes, to show what grows with what.

#include "benchmarks/frame_race.h"
#include "benchmarks/null_backend.h"
#include "benchmarks/rows.h"
#include "benchmarks/scratch_folder.h"
#include "common/vulkan/offscreen.h"

#include <talus/io/height_file.h>
#include <talus/io/world.h>
#include <talus/talus.h>

#include <fstream>
#include <iomanip>

namespace talus::bench {
namespace {

using examples::orThrow;

struct ScalingCase {
    std::string_view name;
    int side = 4097; ///< Of each terrain.
    int layers = 4;
    int terrains = 1;
    bool hasThreads = true;
};

constexpr std::array scalingCases{ScalingCase{"1025", 1025},
                                  ScalingCase{"4097"},
                                  ScalingCase{"16385", 16385},
                                  ScalingCase{"200 layers", 4097, 200},
                                  ScalingCase{"1000 x 129", 129, 4, 1000},
                                  ScalingCase{"one thread", 4097, 4, 1, false}};

using Measures = std::vector<std::pair<std::string, double>>;

/// One case. Its terrains lie side by side, on the workload's map mirrored over and over.
class ScalingRun {
public:
    ScalingRun(Context& context, const ScalingCase& which)
        : context_(context), case_(which), hooks_(which.hasThreads ? context.hooks() : Hooks()) {}

    Measures measure() {
        loadAndBuild();
        paint();
        select();
        plan();
        draw();
        note("save, ms", millisecondsFor([&] {
                 orThrow(io::saveWorld(folder_ / "saved.talus", {terrains_}, {.hooks = hooks_}));
             }));
        return measures_;
    }

private:
    void note(const std::string& name, double value) { measures_.emplace_back(name, value); }

    int across() const { return static_cast<int>(std::ceil(std::sqrt(case_.terrains))); }
    IVec2 cornerOf(int terrain) const {
        return IVec2(terrain % across(), terrain / across()) * (case_.side - 1);
    }

    std::vector<std::uint16_t> samplesOf(int terrain) const {
        const test::Elevation& whole = context_.workload().elevation();
        const auto mirrored = [cells = whole.side - 1](int at) {
            return cells - std::abs(at % (2 * cells) - cells);
        };
        std::vector<std::uint16_t> samples;
        samples.reserve(examples::pixelCount(IVec2(case_.side)));
        const IVec2 corner = cornerOf(terrain);
        for (int y = 0; y < case_.side; ++y)
            for (int x = 0; x < case_.side; ++x)
                samples.push_back(
                    whole.samples[mirrored(corner.y + y) * whole.side + mirrored(corner.x + x)]);
        return samples;
    }

    void loadAndBuild() {
        const HeightRange range{0, context_.workload().elevation().relief};
        const std::string path = folder_ / "heights.r16";
        const Terrain nothing = test::Elevation{{0, 0, 0, 0}, 2}.terrain();
        double loading = 0;
        double building = 0;
        std::size_t bytes = 0;
        for (int index = 0; index < case_.terrains; ++index) {
            const std::vector<std::uint16_t> samples = samplesOf(index);
            const std::span<const std::byte> pixels = std::as_bytes(std::span(samples));
            std::ofstream(path, std::ios::binary)
                .write(reinterpret_cast<const char*>(pixels.data()), std::ssize(pixels));
            loading += millisecondsFor([&] {
                orThrow(io::loadHeightMap(path, {.spacing = DVec2(1), .range = range},
                                          {.hooks = hooks_}));
            });

            const DVec2 middle = DVec2(cornerOf(index)) + (case_.side - 1) / 2.0;
            building += millisecondsFor([&] {
                const Image image = orThrow(
                    Image::wrap({IVec2(case_.side), 1, SampleType::UInt16}, pixels, nullptr));
                terrains_.push_back(orThrow(
                    Terrain::create(orThrow(HeightMap::create(image, {.range = range}, hooks_)),
                                    {.transform = {{middle.x, 0, middle.y}}}, hooks_)));
            });
            bytes += bytesNotShared(terrains_.back(), nothing);
        }
        note("load RAW, ms", loading);
        note("build, ms", building);
        note("heights, MiB", static_cast<double>(bytes) / (1 << 20));
    }

    /// Small terrains get their weights from the slope, as the maps of those are for a large one.
    void paint() {
        const Terrain model = context_.workload().paintedTerrain(case_.layers);
        for (Terrain& terrain : terrains_)
            for (std::size_t index = 0; index < model.layerCount(); ++index) {
                Layer layer = model.layer(index);
                if (case_.terrains > 1) {
                    layer.weight = {};
                    layer.slope = Rule{15.0f * static_cast<float>(index), 90};
                }
                orThrow(terrain.addLayer(layer));
            }
    }

    /// 30 m above the ground, on the way from near the first corner to the opposite one.
    examples::Viewpoint viewpointAfter(double metres) const {
        const DVec3 ahead = glm::normalize(DVec3(1, 0, 1));
        const DVec3 eye =
            groundAt(TerrainSet(terrains_), (200 + metres) * ahead).position + DVec3(0, 30, 0);
        return {eye, eye + ahead, 45};
    }

    void select() {
        const examples::Viewpoint viewpoint = viewpointAfter(0);
        const View view{perspectiveCamera(viewpoint, frameSize)};
        Selection selection;
        std::vector<double> times(101);
        for (double& time : times)
            time = millisecondsFor([&] {
                for (const Terrain& terrain : terrains_)
                    orThrow(terrain.select(view, viewpoint.eye, selection));
            });
        note("select, ms", median(times));
    }

    /// With the default budgets and no device, at 60 frames a second.
    void plan() {
        NullBackend backend;
        Planner planner(backend, {}, hooks_);
        const auto planFrom = [&](const examples::Viewpoint& viewpoint) {
            const View view{perspectiveCamera(viewpoint, frameSize)};
            return millisecondsFor([&] {
                orThrow(planner.upload(
                    {.origin = viewpoint.eye, .terrains = terrains_, .views = {&view, 1}}));
            });
        };
        const auto noteFrames = [&](const std::string& name, const auto& timeFrame) {
            std::vector<double> times;
            while (const std::optional<double> time = timeFrame(static_cast<int>(times.size())))
                times.push_back(*time);
            note(name + ", median ms", median(times));
            note(name + ", worst ms", std::ranges::max(times));
            return times.size();
        };
        const auto upTo = [](int frames, const auto& timeFrame) {
            return [=](int frame) {
                return frame < frames ? std::optional(timeFrame(frame)) : std::nullopt;
            };
        };

        const examples::Viewpoint start = viewpointAfter(0);
        const std::size_t frames = noteFrames("settling", [&](int frame) {
            return frame == 0 || planner.statistics().pendingUploads > 0
                       ? std::optional(planFrom(start))
                       : std::nullopt;
        });
        note("settling, frames", static_cast<double>(frames));
        note("GPU memory, MiB", static_cast<double>(planner.memory().resident()) / (1 << 20));
        noteFrames("still", upTo(100, [&](int) { return planFrom(start); }));
        noteFrames(
            "editing", upTo(100, [&](int frame) {
                const DVec3 point = start.eye + DVec3(100 + frame, 0, 200 - frame);
                return millisecondsFor([&] {
                    for (Terrain& terrain : terrains_)
                        if (const Box box = terrain.bounds();
                            glm::distance(glm::clamp(point, box.low, box.high) * DVec3(1, 0, 1),
                                          point * DVec3(1, 0, 1)) < 32)
                            orThrow(dab(terrain, {.radius = 32}, tool::Raise{0.1}, point));
                    planFrom(start);
                });
            }));
        noteFrames("flying", upTo(600, [&](int frame) {
                       return planFrom(viewpointAfter(80.0 * frame / 60));
                   }));
    }

    void draw() {
        examples::Offscreen offscreen(context_.device(), context_.device().rendererDesc(), hooks_);
        const examples::Viewpoint viewpoint = viewpointAfter(0);
        const View view{perspectiveCamera(viewpoint, frameSize)};
        const Frame frame{.origin = viewpoint.eye,
                          .terrains = terrains_,
                          .views = {&view, 1},
                          .uploadBudget = unlimited};
        orThrow(offscreen.renderSettled(frame));
        std::vector<double> times(3);
        for (double& time : times)
            time = millisecondsFor([&] { orThrow(offscreen.render(frame)); });
        note("frame, ms", median(times));
        note("draw calls", offscreen.statistics().views[0].drawCalls);
    }

    Context& context_;
    ScalingCase case_;
    Hooks hooks_;
    ScratchFolder folder_;
    std::vector<Terrain> terrains_;
    Measures measures_;
};

} // namespace

void printScaling(Context& context, std::ostream& out) {
    std::vector<Measures> columns;
    for (const ScalingCase& which : scalingCases) {
        std::cerr << which.name << '\n';
        columns.push_back(ScalingRun(context, which).measure());
    }
    constexpr int nameWidth = 22;
    constexpr int width = 12;
    out << std::setw(nameWidth) << "";
    for (const ScalingCase& which : scalingCases)
        out << std::setw(width) << which.name;
    for (std::size_t row = 0; row < columns[0].size(); ++row) {
        out << '\n' << std::left << std::setw(nameWidth) << columns[0][row].first << std::right;
        for (const Measures& column : columns) {
            const double value = column[row].second;
            out << std::setw(width) << std::fixed
                << std::setprecision(value < 1     ? 3
                                     : value < 100 ? 1
                                                   : 0)
                << value;
        }
    }
    out << '\n';
}

} // namespace talus::bench
