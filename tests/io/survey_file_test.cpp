// ASCII grids and SRTM tiles, and the spacing that they and GeoTIFF give.

#include "elevation_files.h"
#include "support/results.h"

namespace talus::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const Bytes gridHeader =
    "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 4000000\ncellsize 2.5\nNODATA_value -9999\n";

// The lengths of a degree on WGS 84, from the table in Bowditch's American Practical Navigator.
const DVec2 degreeAtEquator(111320, 110574);
const DVec2 degreeAt60(55800, 111412);

testing::AssertionResult hasSpacing(const Result<HeightMap>& map, DVec2 expected,
                                    double share = 2e-5) {
    const DVec2 spacing = unwrap(map).spacing();
    return testing::AssertionResult(glm::length(spacing / expected - 1.0) < share)
           << "it is " << spacing.x << " by " << spacing.y;
}

Result<HeightMap> gridBeside(const Bytes& projection, const std::string& cell,
                             const std::string& south) {
    const Bytes grid = "ncols 2\nnrows 3\nxllcenter 10\nyllcenter " + south + "\ncellsize " + cell +
                       "\n1 2 3 4 5 6";
    Archive archive{{"maps/a.b.asc", grid}};
    if (!projection.empty()) {
        archive.files["maps/a.b.prj"] = projection;
    }
    return io::loadHeightMap("maps/a.b.asc", {}, archive.options());
}

Result<HeightMap> geoTiff(const std::map<int, std::uint16_t>& keys,
                          const std::vector<double>& transform) {
    return heightMapIn("a.tif",
                       tiffFile({.transform = transform, .geoKeys = keys}, {1, 2, 3, 4, 5, 6}));
}

Bytes asUtf16(const Bytes& text) {
    return "\xFF\xFE" + littleEndian({text.begin(), text.end()}, 2);
}

TEST(AsciiGrid, IsReadAsPeopleSaveIt) {
    const Bytes plain = gridHeader + "1.5 -2 300\n-9999 0.25 6\n";
    for (const Bytes& file : std::initializer_list<Bytes>{
             plain, "\xEF\xBB\xBF" + plain, asUtf16(plain), plain + "\n\n\x1A",
             gridHeader + "1.5 -2\n300 -9999.0\n\n0.25\n6",
             gridHeader + "+1.5 -2. 3E+02\nNaN 2.5e-1 +6\n",
             gridHeader + "1.5 -2 300\n-1.#QNAN .25 6\n",
             Bytes("\r\n CELLSIZE\t2,5\r\nNRows\t2\r\n\r\nnodata_value -9999,0\r\nYLLCENTER 7\r\n"
                   "xllcenter 7\r\nNCOLS 3\r\n\t1,5\t-2\t300\t\r\n-9999\t0,25\t6\r\n"),
             "ncols 3\rnrows 2\rdx 2.5\rdy 2.5\rnodata_value nan\r1.5 -2 300\rnan 0.25 6\r",
             Bytes("ncols 3\nnrows 2\ncellsize 2.5\nNODATA_value -3.4028234663852886e+38\n"
                   "1.5 -2 300\n-3.402823466e+38 0.25 6\n")}) {
        const Result<HeightMap> map = heightMapIn("dem.txt", file);
        EXPECT_THAT(samplesOf(map), ElementsAre(1.5, -2, 300, -1, 0.25, 6)) << file;
        EXPECT_TRUE(hasSpacing(map, DVec2(2.5))) << file;
    }
}

TEST(AsciiGrid, ALongFileLosesNoDigit) {
    Bytes file = "ncols 200\nnrows 150\ndx 2\ndy 3\n";
    std::vector<double> heights;
    for (int i = 0; i < 200 * 150; ++i) {
        heights.push_back(i * 37);
        file += std::to_string(i * 37) + (i % 200 == 199 ? "\r\n" : " ");
    }
    EXPECT_TRUE(samplesOf(heightMapIn("a.asc", file)) == heights);
    EXPECT_TRUE(samplesOf(heightMapIn("a.asc", asUtf16(file))) == heights);
    EXPECT_TRUE(hasSpacing(heightMapIn("a.asc", file), {2, 3}));
    EXPECT_THAT(heightMapIn("a.asc", file + "1"), FailsWith(ErrorCode::DamagedData, "line 155:"));
}

TEST(AsciiGrid, AFaultIsNamedWithItsLine) {
    for (const auto& [file, words] : std::map<Bytes, const char*>{
             {gridHeader + "1 2 3\n4 5\n", "line 8: the file is cut short: it has 5 of the 6"},
             {gridHeader + "1 2 3\n4 5 6\n\n7\n", "line 10: there are more than the 6"},
             {gridHeader + "1 2 3\n4,5,6\n", "line 8: \"4,5,6\" is not a number"},
             {gridHeader + "zunits feet\n", "line 7: \"zunits\" is not a number, nor a key"},
             {gridHeader + "ncols 2\n", "line 7: ncols is given twice"},
             {"ncols 2.5\nnrows 2\ncellsize 1\n1 2 3 4", "needs ncols"},
             {"ncols 2\nnrows 2\n1 2 3 4", "needs a cellsize"},
             {"ncols 60000\nnrows 60000\ncellsize 1\n1 2 3 4", "cannot hold"}}) {
        EXPECT_THAT(heightMapIn("a.asc", file), FailsWith(ErrorCode::DamagedData, words));
    }
    EXPECT_THAT(heightMapIn("a.asc", "ncols 1e12\nnrows 2\ncellsize 1\n1"),
                FailsWith(ErrorCode::LimitExceeded, "ncols"));
}

TEST(AsciiGrid, AFileCutAtAnyLengthIsAnError) {
    const Bytes file = gridHeader + "1.5 -2 300\n-9999 0.25 6";
    for (std::size_t length = 0; length < file.size(); ++length) {
        EXPECT_THAT(heightMapIn("a.asc", file.substr(0, length)),
                    FailsWith(ErrorCode::DamagedData, "a.asc"))
            << length;
    }
}

TEST(AsciiGrid, AWordWithNoEndIsAnError) {
    EXPECT_THAT(heightMapIn("a.asc", gridHeader + "1 2 3\n4 5 " + Bytes(2000, '6')),
                FailsWith(ErrorCode::DamagedData, "line 8: there is no space or line end"));
}

TEST(AsciiGrid, OneWithNoNameHasNoFileBesideIt) {
    Archive archive{};
    EXPECT_OK(io::loadHeightMap(asSpan(gridHeader + "1 2 3 4 5 6"), {}, archive.options()));
    EXPECT_THAT(archive.reads, ElementsAre());
}

TEST(Srtm, HoldsBigEndianMetresWithVoids) {
    EXPECT_THAT(samplesOf(heightMapIn("N42E001.hgt", bigEndian({258, 0x8000, 0xFFF6, 8848}, 2))),
                ElementsAre(258, -1, -10, 8848));
}

TEST(Srtm, TheNameGivesTheLatitude) {
    const Bytes tile(std::size_t{2} * 61 * 61, '\0');
    const DVec2 degreeAt42AndAHalf(82199, 111083);
    for (const char* name : {"N42E001.hgt", "s43w072.HGT", "N10E010/N42E001.SRTMGL1.hgt"}) {
        Archive archive{{name, tile}};
        EXPECT_TRUE(
            hasSpacing(io::loadHeightMap(name, {}, archive.options()), degreeAt42AndAHalf / 60.0));
        EXPECT_THAT(archive.warnings, ElementsAre());
    }
    Archive unnamed{{"alps.hgt", tile}};
    EXPECT_TRUE(
        hasSpacing(io::loadHeightMap("alps.hgt", {}, unnamed.options()), degreeAtEquator / 60.0));
    EXPECT_THAT(unnamed.warnings, ElementsAre(HasSubstr("no position")));
}

TEST(Srtm, AHighLatitudeTileHasHalfTheColumns) {
    const Bytes tile(std::size_t{2} * 1801 * 3601, '\0');
    const Result<HeightMap> map = io::loadHeightMap({asSpan(tile), "N60E010.hgt"});
    EXPECT_EQ(unwrap(map).samples(), IVec2(1801, 3601));
    EXPECT_TRUE(hasSpacing(map, degreeAt60 / DVec2(1800, 3600), 0.02));
}

TEST(Srtm, AFileCutAtAnyLengthIsAnErrorOrIfSquareAWarning) {
    const Bytes tile(std::size_t{2} * 61 * 61, '\1');
    for (std::size_t length = 0; length < tile.size(); ++length) {
        Archive archive{};
        if (io::loadHeightMap({asSpan(tile).first(length), "N00E000.hgt"}, {}, archive.options())) {
            EXPECT_THAT(archive.warnings, ElementsAre(HasSubstr("cut short"))) << length;
        }
    }
}

TEST(Spacing, GeoTiffKeysGiveTheUnit) {
    const std::vector<double> cells{10, 0, 0, -20, 500000, 4000000};
    const DVec2 cell(10, 20);
    EXPECT_TRUE(hasSpacing(geoTiff({{1024, 1}, {3072, 32654}}, cells), cell, 1e-12));
    EXPECT_TRUE(hasSpacing(geoTiff({{1024, 1}, {3076, 9002}}, cells), cell * 0.3048, 1e-12));
    // Arizona East in feet; California zone 3 in US survey feet, and its twin in metres.
    EXPECT_TRUE(hasSpacing(geoTiff({{3072, 2222}}, cells), cell * 0.3048, 1e-12));
    EXPECT_TRUE(hasSpacing(geoTiff({{3072, 6420}}, cells), cell * (1200.0 / 3937), 1e-12));
    EXPECT_TRUE(hasSpacing(geoTiff({{3072, 6419}}, cells), cell, 1e-12));
    EXPECT_TRUE(hasSpacing(geoTiff({{3072, 32654}}, {3, 4, 8, -6, 0, 0}), {5, 10})) << "rotated";
}

TEST(Spacing, DegreesAndMercatorAreMeasuredAtTheMiddleOfTheMap) {
    EXPECT_TRUE(hasSpacing(geoTiff({{1024, 2}}, {1, 0, 0, -1, 10, 61}), degreeAt60));
    EXPECT_TRUE(hasSpacing(geoTiff({{1024, 2}}, {1, 0, 0, 1, 10, -61}), degreeAt60));
    // Both have 111319.49 units in a degree of longitude, and 60 degrees north at these places.
    EXPECT_TRUE(hasSpacing(geoTiff({{3072, 3857}}, {1, 0, 0, -1, 0, 8399738}),
                           degreeAt60 * DVec2(1, 0.5) / 111319.49));
    EXPECT_TRUE(hasSpacing(geoTiff({{3072, 3395}}, {1, 0, 0, -1, 0, 8362699}),
                           DVec2(degreeAt60.x / 111319.49)));
}

TEST(Spacing, WithNoPrjOnlyASmallCellAtAPlaceOnEarthIsInDegrees) {
    EXPECT_TRUE(hasSpacing(gridBeside("", "0.01", "59.99"), degreeAt60 / 100.0));
    EXPECT_TRUE(hasSpacing(gridBeside("", "0.05", "60"), DVec2(0.05)));
    EXPECT_TRUE(hasSpacing(gridBeside("", "0.01", "4000000"), DVec2(0.01)));
}

TEST(Spacing, APrjGivesTheUnitInEachOfItsForms) {
    const Bytes globe = R"(GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,
        298.257223563]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]])";
    const Bytes inFeet =
        R"(PROJCS["Plane",)" + globe + R"(, UNIT["foot", 0.3048, AUTHORITY["EPSG","9002"]]])";
    for (const auto& [projection, spacing] : std::map<Bytes, DVec2>{
             {globe, degreeAt60},
             {inFeet, DVec2(0.3048)},
             {R"(PROJCRS["Plane",BASEGEOGCRS["NAD83",ELLIPSOID["GRS 1980",6378137,298.26,
                 LENGTHUNIT["metre",1]]],AXIS["x",east,LENGTHUNIT["foot",0.3048]]])",
              DVec2(0.3048)},
             {R"(PROJCS["WGS_1984_Web_Mercator_Auxiliary_Sphere",)" + globe +
                  R"(,UNIT["Meter",1.0]])",
              degreeAtEquator / 111319.49},
             {"Projection    GEOGRAPHIC\r\nZunits NO\r\nUnits DD\r\n", degreeAt60},
             {"Projection UTM\nUnits 4.0\n", DVec2(0.25)},
             {"Projection STATEPLANE\nZunits METERS\nUnits FEET\n", DVec2(0.3048006)}}) {
        EXPECT_TRUE(hasSpacing(gridBeside(projection, "1", "59"), spacing)) << projection;
    }
    for (const Bytes& projection : {inFeet + R"(,VERTCS["NAVD_1988",UNIT["Foot",0.3048]])",
                                    Bytes("Projection UTM\nUnits METERS\nZunits FEET\n")}) {
        EXPECT_NEAR(samplesOf(gridBeside(projection, "1", "59"))[4], 1.524, 1e-5) << projection;
    }
}

TEST(Spacing, APrjThatNamesNoUnitsIsIgnoredWithAWarning) {
    Archive archive{{"a.asc", gridHeader + "1 2 3 4 5 6"}, {"a.prj", "Projection UTM\nZone 33\n"}};
    EXPECT_TRUE(hasSpacing(io::loadHeightMap("a.asc", {}, archive.options()), DVec2(2.5)));
    EXPECT_THAT(archive.warnings, ElementsAre(HasSubstr(".prj beside it names no units")));
}

TEST(Spacing, AWorldFilePlacesATiffThatHasNoTagsForIt) {
    Archive archive{{"a.tif", tiffFile({.format = SAMPLEFORMAT_UINT}, {1, 2, 3, 4, 5, 6})},
                    {"a.tfw", "2,5\r\n0\r\n0\r\n-4.0\r\n500000\r\n4e6\r\n"}};
    const auto load = [&] { return io::loadHeightMap("a.tif", {}, archive.options()); };
    EXPECT_TRUE(hasSpacing(load(), {2.5, 4}));
    EXPECT_THAT(samplesOf(load()), ElementsAre(1, 2, 3, 4, 5, 6));

    archive.files["a.tfw"] = "1 0 0 -1 10 60.5";
    archive.files["a.prj"] = R"(GEOGCS["WGS 84",UNIT["Degree",0.017453292519943295]])";
    EXPECT_TRUE(hasSpacing(load(), degreeAt60));

    archive.files["a.tfw"] = "1 0 0 -1";
    EXPECT_TRUE(hasSpacing(load(), {1, 1}));
    EXPECT_THAT(archive.warnings, ElementsAre(HasSubstr("world file")));
}

TEST(Spacing, DoubtfulGeoreferencingGetsAWarning) {
    const auto warningsOf = [](const std::map<int, std::uint16_t>& keys) {
        Archive archive{{"a.tif", tiffFile({.transform = {5, 0, 0, -5, 6e6, 2e6}, .geoKeys = keys},
                                           {1, 2, 3, 4, 5, 6})}};
        unwrap(io::loadHeightMap("a.tif", {}, archive.options()));
        return archive.warnings;
    };
    EXPECT_THAT(warningsOf({{1024, 2}}), ElementsAre(HasSubstr("--spacing")));
    EXPECT_THAT(warningsOf({{3072, 2227}}), ElementsAre(HasSubstr("--height-range 0,0.3048")));
    EXPECT_THAT(warningsOf({{3072, 2227}, {4099, 9001}}), ElementsAre());
}

} // namespace
} // namespace talus::test
