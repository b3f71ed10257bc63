// The rows that load the map from a file, against gdal_translate writing that file's samples out.

#include "benchmarks/rows.h"
#include "benchmarks/scratch_folder.h"
#include "common/failure.h"

#include <talus/io/height_file.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace talus::bench {
namespace {

namespace fs = std::filesystem;
using examples::orThrow;

constexpr int loadRounds = 3;

bool succeeds(const std::string& command) {
    return std::system(command.c_str()) == 0; // NOLINT: the peer is a program.
}

void translate(const std::string& options, const std::string& from, const std::string& to) {
    const std::string command = "gdal_translate -q " + options + " \"" + from + "\" \"" + to + '"';
    if (!succeeds(command))
        throw examples::Failure("this failed: " + command);
}

/// With the header that GDAL needs beside it.
void saveRaw(const test::Elevation& elevation, const ScratchFolder& folder) {
    orThrow(io::saveFile(folder / "map.r16", std::as_bytes(std::span(elevation.samples))));
    std::ofstream(folder / "map.hdr")
        << "ENVI\nsamples = " << elevation.side << "\nlines = " << elevation.side
        << "\nbands = 1\ndata type = 12\ninterleave = bsq\nbyte order = 0\n";
}

/// Both sides must have read the samples that the file was made from.
void requireSameSamples(const test::Elevation& elevation, const HeightMap& ours,
                        const HeightMap& peers) {
    for (int row = 0; row < elevation.side; ++row)
        for (int column = 0; column < elevation.side; ++column)
            if (const float made = elevation.samples[row * elevation.side + column];
                ours.sample({column, row}) != made || peers.sample({column, row}) != made)
                throw examples::Failure("the two sides read different samples");
}

/// `options` make the file from the RAW one. On one thread, as GDAL is.
Figures compareWithGdal(Context& context, const std::string& ending, const std::string& options,
                        SampleType type) {
    const test::Elevation& elevation = context.workload().elevation();
    const ScratchFolder folder;
    const std::string file = folder / ("map" + ending);
    saveRaw(elevation, folder);
    if (!options.empty()) {
        translate(options, folder / "map.r16", file);
        fs::remove(folder / "map.hdr");
    }

    const bool isFloat = type == SampleType::Float32;
    const std::string output = folder / (isFloat ? "out.r32" : "out.r16");
    const HeightRange asStored{0, isFloat ? 1.0 : 65535.0};
    const auto load = [&](const std::string& path) {
        return orThrow(io::loadHeightMap(path, {.range = asStored}));
    };
    std::vector<double> ourTimes;
    std::vector<double> peerTimes;
    for (int round = 0; round < loadRounds; ++round) {
        std::optional<HeightMap> map;
        ourTimes.push_back(millisecondsFor([&] { map = load(file); }));
        peerTimes.push_back(millisecondsFor(
            [&] { translate(isFloat ? "-of ENVI -ot Float32" : "-of ENVI", file, output); }));
        if (round == 0)
            requireSameSamples(elevation, *map, load(output));
    }
    return {.ours = median(ourTimes), .peer = median(peerTimes), .unit = "ms"};
}

} // namespace

bool hasGdal() {
    const ScratchFolder folder;
    return succeeds("gdal_translate --version > \"" + folder / "version" + "\" 2>&1");
}

Figures loadPng(Context& context) {
    return compareWithGdal(context, ".png", "-of PNG", SampleType::UInt16);
}

Figures loadRaw(Context& context) {
    return compareWithGdal(context, ".r16", "", SampleType::UInt16);
}

Figures loadGeoTiff(Context& context) {
    return compareWithGdal(context, ".tif",
                           "-ot Float32 -co TILED=YES -co COMPRESS=DEFLATE -co PREDICTOR=3 "
                           "-a_srs EPSG:32632 -a_ullr 500000 5004097 504097 5000000",
                           SampleType::Float32);
}

Figures loadAsciiGrid(Context& context) {
    return compareWithGdal(context, ".asc", "-of AAIGrid -a_ullr 0 4097 4097 0",
                           SampleType::Float32);
}

/// With no peer, as Debian builds GDAL without OpenEXR.
Figures loadExr(Context& context) {
    const ScratchFolder folder;
    const test::Elevation& elevation = context.workload().elevation();
    saveRaw(elevation, folder);
    const HeightMap raw =
        orThrow(io::loadHeightMap(folder / "map.r16", {.range = HeightRange{0, 65535}}));
    orThrow(io::saveHeightMap(folder / "map.exr", raw));
    std::vector<double> times;
    for (int round = 0; round < loadRounds; ++round) {
        std::optional<HeightMap> map;
        times.push_back(
            millisecondsFor([&] { map = orThrow(io::loadHeightMap(folder / "map.exr")); }));
        if (round == 0)
            requireSameSamples(elevation, *map, raw);
    }
    return {.ours = median(times), .unit = "ms"};
}

} // namespace talus::bench
