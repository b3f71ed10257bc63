// The rows of worlds that are larger than memory.

#include "benchmarks/frame_race.h"
#include "benchmarks/null_backend.h"
#include "benchmarks/rows.h"
#include "benchmarks/scratch_folder.h"
#include "common/vulkan/offscreen.h"

#include <talus/io/height_file.h>
#include <talus/io/world.h>
#include <talus/query.h>

#include <fstream>

namespace talus::bench {

using examples::orThrow;

namespace {

constexpr std::size_t budget = std::size_t{256} << 20U;
constexpr int largeSide = 16385;
constexpr int hugeSide = 65537;

void serve(const Streamer& streamer) {
    while (const std::optional<TileRequest> request = streamer.next())
        orThrow(request->run());
}

void writeLargeMap(Context& context, const std::string& path) {
    constexpr int bandRows = 256;
    const Workload& workload = context.workload();
    std::ofstream file(path, std::ios::binary);
    std::vector<std::uint16_t> band;
    for (int top = 0; top < largeSide; top += bandRows) {
        const auto rows = static_cast<std::size_t>(std::min(bandRows, largeSide - top));
        band.resize(rows * largeSide);
        context.hooks().parallelFor(rows, [&](std::size_t y) {
            for (std::size_t x = 0; x < largeSide; ++x)
                band[y * largeSide + x] = workload.sampleOfLarger(largeSide, IVec2(x, top + y));
        });
        file.write(reinterpret_cast<const char*>(band.data()),
                   static_cast<std::streamsize>(std::span(band).size_bytes()));
    }
}

Terrain hugeTerrain(const Workload& workload, const Streamer& streamer) {
    const auto read = [&workload](SourceTile& tile) {
        auto next = tile.values.begin();
        for (IVec2 at(0); at.y < SourceTile::side; ++at.y)
            for (at.x = 0; at.x < SourceTile::side; ++at.x)
                *next++ = Workload::metresOf(workload.sampleOfLarger(hugeSide, tile.sampleAt(at)));
        tile.margin = workload.marginAt(tile.level);
        return Result<>();
    };
    return orThrow(
        Terrain::create(orThrow(streamHeights({IVec2(hugeSide), read}, DVec2(1), streamer))));
}

/// Uploads and loads until nothing is pending, and gives the frames that took.
int settle(Planner& planner, const Frame& frame, const Streamer& streamer) {
    int frames = 0;
    do {
        orThrow(planner.upload(frame));
        serve(streamer);
        ++frames;
    } while (planner.statistics().pendingUploads > 0);
    return frames;
}

/// That the whole process has in use; 0 where the system does not tell.
double residentMebibytes() {
    std::ifstream status("/proc/self/status");
    double kibibytes = 0;
    for (std::string word; status >> word;)
        if (word == "VmRSS:")
            status >> kibibytes;
    return kibibytes / 1024;
}

} // namespace

/// The workload's map as a corner of one of 16385 x 16385, converted from RAW.
struct LargeWorld {
    ScratchFolder folder;
    std::string path = folder / "large.talus";
    double convertMilliseconds = 0;

    explicit LargeWorld(Context& context) {
        const std::string raw = folder / "large.r16";
        writeLargeMap(context, raw);
        convertMilliseconds = millisecondsFor([&] {
            const io::ReadOptions options{.hooks = context.hooks(),
                                          .streamer = orThrow(Streamer::create(budget)),
                                          .spillFolder = folder / ""};
            const HeightRange range{0, Workload::metresOf(65535)};
            const HeightMap map = orThrow(io::loadHeightMap(raw, {.range = range}, options));
            orThrow(
                io::saveWorld(path, {{orThrow(Terrain::create(map))}}, {.hooks = context.hooks()}));
        });
    }

    Terrain open(const Streamer& streamer) const {
        return orThrow(io::loadWorld(path, {.read = {.streamer = streamer}})).scene.terrains[0];
    }
};

const LargeWorld& Context::largeWorld() {
    if (!largeWorld_)
        largeWorld_ = std::make_shared<LargeWorld>(*this);
    return *largeWorld_;
}

Figures worldConvert(Context& context) {
    const LargeWorld& world = context.largeWorld();
    std::cerr << "  the file has " << std::filesystem::file_size(world.path) << " bytes\n";
    return {.ours = world.convertMilliseconds / 1000, .unit = "s"};
}

Figures worldOpen(Context& context) {
    const LargeWorld& world = context.largeWorld();
    const Streamer streamer = orThrow(Streamer::create(budget));
    std::vector<double> times(11);
    std::ranges::generate(times, [&] { return millisecondsFor([&] { world.open(streamer); }); });
    return {.ours = median(times), .unit = "ms"};
}

Figures worldFlight(Context& context) {
    const Streamer streamer = orThrow(Streamer::create(budget / 4));
    const Terrain terrain = context.workload().withRules(context.largeWorld().open(streamer));
    NullBackend backend;
    Planner planner(backend, {.pageBudget = budget}, {});

    // Ten minutes at 80 m/s and 60 frames a second, on a spiral, so that the ground is always new.
    constexpr int framesPerMinute = 3600;
    std::vector<double> times;
    std::vector<double> memory;
    double angle = 0;
    for (int frame = 0; frame < 10 * framesPerMinute; ++frame) {
        const double radius = 7500 - 500 * angle;
        angle += 80.0 / 60 / radius;
        const DVec3 ahead(-std::sin(angle), 0, std::cos(angle));
        const DVec3 eye = DVec3(std::cos(angle), 0, std::sin(angle)) * radius + DVec3(0, 650, 0);
        const View view{perspectiveCamera(examples::Viewpoint{eye, eye + ahead, 45}, frameSize)};
        const Frame seen{.origin = eye, .terrains = {&terrain, 1}, .views = {&view, 1}};
        const Interest car{.position = eye, .radius = 50, .velocity = 80.0 * ahead};
        if (frame == 0)
            std::cerr << "  it settles in " << settle(planner, seen, streamer) << " frames\n";
        times.push_back(millisecondsFor([&] {
            orThrow(streamer.setInterests(seen.terrains, {&car, 1}));
            orThrow(planner.upload(seen));
        }));
        serve(streamer);
        if ((frame + 1) % framesPerMinute == 0) {
            memory.push_back(residentMebibytes());
            std::cerr << "  minute " << memory.size() << ": " << memory.back()
                      << " MiB, of which tiles " << (streamer.statistics().bytes >> 20U)
                      << "; on the GPU " << (planner.memory().resident() >> 20U) << " MiB\n";
        }
    }
    std::cerr << "  a frame plans in " << median(times) << " ms, the worst in "
              << std::ranges::max(times) << " ms\n";
    return {.ours = memory.back(), .peer = memory[2], .unit = "MiB"};
}

Figures frameScale(Context& context) {
    const Workload& workload = context.workload();
    const auto onVulkan = [&] {
        return std::make_unique<examples::Offscreen>(
            context.device(), context.device().rendererDesc(), context.hooks());
    };
    const Streamer streamer = orThrow(Streamer::create(budget));
    Terrain large = workload.withRules(context.largeWorld().open(streamer));
    orThrow(large.setTransform({.position = Workload::centreOfLarger(largeSide)}));

    Side ours(onVulkan(), large);
    ours.betweenUploads = [&](const FrameStatistics&) { serve(streamer); };
    Side small(onVulkan(), workload.withRules(workload.bareTerrain()));
    return compare(context, ours, small, 7, Likeness::Foreground);
}

Figures selectScale(Context& context) {
    const Workload& workload = context.workload();
    const Streamer streamer = orThrow(Streamer::create(budget));
    Terrain huge = hugeTerrain(workload, streamer);
    orThrow(huge.setTransform({.position = Workload::centreOfLarger(hugeSide)}));
    NullBackend backend;
    Planner planner(backend, {}, {});

    std::optional<Figures> worst;
    for (const examples::Viewpoint& viewpoint : workload.viewpoints()) {
        const View view{.camera = perspectiveCamera(viewpoint, frameSize), .depthOnly = true};
        settle(planner, {.origin = viewpoint.eye, .terrains = {&huge, 1}, .views = {&view, 1}},
               streamer);
        const DVec3 under = viewpoint.eye;
        if (std::abs(heightAt({huge, Loading::Wait}, under).value -
                     heightAt(workload.bareTerrain(), under).value) > 0.01)
            throw examples::Failure("the two sides have different ground");

        std::array<Selection, 2> selected;
        std::array<std::vector<double>, 2> times;
        for (std::size_t round = 0; round < 2002; ++round)
            times[round % 2].push_back(millisecondsFor([&] {
                orThrow((round % 2 == 0 ? huge : workload.bareTerrain())
                            .select(view, viewpoint.eye, selected[round % 2]));
            }));
        const Figures figures{median(times[0]), median(times[1]), "ms"};
        std::cerr << "  " << figures.ours << " ms for " << selected[0].triangles
                  << " triangles, against " << *figures.peer << " ms for " << selected[1].triangles
                  << '\n';
        if (!worst || figures.ratio() < worst->ratio())
            worst = figures;
    }
    return *worst;
}

} // namespace talus::bench
