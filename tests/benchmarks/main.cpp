// talus-bench [--json] [--only NAME,...] [--pictures FOLDER]
// Figures go to standard output, details to standard error.

#include "benchmarks/rows.h"
#include "common/thread_pool.h"

#include <iomanip>
#include <iostream>
#include <sstream>

namespace talus::bench {
namespace {

struct Need {
    bool (*isMet)();
    std::string_view otherwise;
};

constexpr Need realElevation{test::hasRealElevation, "the build was given no TALUS_TEST_DATA"};
constexpr Need gdal{hasGdal, "gdal_translate is not installed"};

struct Row {
    std::string_view name;
    Figures (*measure)(Context&);
    const Need* need = nullptr;
};

constexpr std::array allRows{
    Row{"ray_picking", rayPicking},
    Row{"ray_sight", raySight},
    Row{"ray_batch", rayBatch},
    Row{"ray_occluded", rayOccluded},
    Row{"ray_vertical", rayVertical},
    Row{"ray_picking_puget", rayPickingPuget, &realElevation},
    Row{"ray_sight_puget", raySightPuget, &realElevation},
    Row{"ray_mesh", rayMesh},
    Row{"height_random", heightRandom},
    Row{"height_batch", heightBatch},
    Row{"build", build},
    Row{"memory", memory},
    Row{"load_png", loadPng, &gdal},
    Row{"load_raw", loadRaw, &gdal},
    Row{"load_geotiff", loadGeoTiff, &gdal},
    Row{"load_ascii", loadAsciiGrid, &gdal},
    Row{"load_exr", loadExr},
    Row{"edit_first", firstEdits},
    Row{"edit", edit},
    Row{"edit_scale", editScale},
    Row{"edit_modifier", modifierAmongMany},
    Row{"edit_wide_dab", wideDab},
    Row{"edit_frame", brushingCpu},
    Row{"edit_snapshot", snapshot},
    Row{"select", selection},
    Row{"flying_cpu", flyingCpu},
    Row{"flying_uploads", flyingUploads},
    Row{"frame_allocations", frameAllocations},
    Row{"record_pass", recordPass},
    Row{"world_convert", worldConvert},
    Row{"world_open", worldOpen},
    Row{"world_flight", worldFlight},
    Row{"select_scale", selectScale},
    Row{"frame_scale", frameScale},
    Row{"gpu_sample", gpuSample},
    Row{"gpu_sample_foliage", gpuSampleFoliage},
    Row{"gpu_painted", gpuPainted},
    Row{"foliage_scatter", foliageScatter},
    Row{"foliage_still", foliageStill},
    Row{"foliage_flying", foliageFlying},
    Row{"foliage_frame", foliageFrame},
    Row{"frame_full_mesh", frameFullMesh},
    Row{"frame_full_mesh_painted", frameFullMeshPainted},
    Row{"frame_layers", frameLayers},
    Row{"frame_lowest_tier", frameLowestTier},
#ifdef TALUS_HAS_OPENGL
    Row{"frame_opengl", frameOpenGl},
    Row{"frame_ogre", frameOgre},
    Row{"frame_ogre_defaults", frameOgreDefaults},
#endif
};

struct Options {
    bool json = false;
    bool scaling = false;
    std::vector<Row> rows{};
    std::string pictureFolder{};
};

/// Nothing if the usage is wrong.
std::optional<Options> parse(std::span<char*> arguments) {
    Options options;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string_view argument = arguments[i];
        if (argument == "--json" || argument == "--scaling") {
            (argument == "--json" ? options.json : options.scaling) = true;
            continue;
        }
        if (argument == "--pictures" && i + 1 < arguments.size()) {
            options.pictureFolder = arguments[++i];
            continue;
        }
        if (argument != "--only" || ++i == arguments.size())
            return std::nullopt;
        std::istringstream names(arguments[i]);
        for (std::string name; std::getline(names, name, ',');) {
            const auto row = std::ranges::find(allRows, name, &Row::name);
            if (row == allRows.end())
                return std::nullopt;
            options.rows.push_back(*row);
        }
    }
    if (options.rows.empty())
        options.rows.assign(allRows.begin(), allRows.end());
    return options;
}

void printJson(std::ostream& out, const Row& row, const Figures& figures) {
    out << "\n  \"" << row.name << R"(": {"ours": )" << figures.ours << R"(, "unit": ")"
        << figures.unit;
    if (figures.peer)
        out << R"(", "peer": )" << *figures.peer << R"(, "ratio": )" << figures.ratio() << '}';
    else
        out << R"(", "peer": null, "ratio": null})";
}

void printText(std::ostream& out, const Row& row, const Figures& figures) {
    out << std::left << std::setw(26) << row.name << figures.ours << ' ' << figures.unit;
    if (figures.peer)
        out << ", against " << *figures.peer << ": ratio " << figures.ratio();
    out << '\n';
}

void run(const Options& options) {
    examples::ThreadPool pool;
    Hooks hooks = pool.hooks();
    hooks.progress = nullptr;
    Context context(hooks);
    context.pictureFolder = options.pictureFolder;
    if (options.scaling) {
        printScaling(context, std::cout);
        return;
    }

    std::ostringstream report;
    for (const Row& row : options.rows) {
        std::cerr << row.name << '\n';
        if (row.need && !row.need->isMet()) {
            std::cerr << "  left out: " << row.need->otherwise << '\n';
            continue;
        }
        report << (options.json && report.tellp() > 0 ? "," : "");
        (options.json ? printJson : printText)(report, row, row.measure(context));
    }
    std::cout << (options.json ? '{' + report.str() + "\n}\n" : report.str());
}

} // namespace
} // namespace talus::bench

int main(int count, char** arguments) {
    using namespace talus::bench;
    const std::optional<Options> options = parse({arguments + 1, arguments + count});
    if (!options) {
        std::cerr << "usage: talus-bench [--json] [--only NAME,...] [--pictures FOLDER]\n"
                     "       talus-bench --scaling\nThe names are:";
        for (const Row& row : allRows)
            std::cerr << ' ' << row.name;
        std::cerr << '\n';
        return 2;
    }
    try {
        run(*options);
    } catch (const std::exception& failure) {
        std::cerr << "talus-bench: " << failure.what() << '\n';
        return 1;
    }
}
