// Real files, against a table of what GDAL and OpenEXR read from them.

#include "files.h"
#include "support/results.h"

#include <talus/io/height_file.h>

#include <cmath>
#include <sstream>

namespace talus::test {
namespace {

using Row = std::map<std::string, std::string>;

std::vector<Row> readExpectedRows() {
    std::istringstream table(contentOf(TALUS_TEST_DATA "/dem/expected.tsv"));
    std::string heading;
    std::getline(table, heading);
    std::vector<Row> rows;
    for (std::string line; std::getline(table, line);) {
        std::istringstream columns(heading);
        std::istringstream values(line);
        Row& row = rows.emplace_back();
        for (std::string column; columns >> column;) {
            values >> row[column];
        }
    }
    return rows;
}

/// What a user must say of the file, for its heights to be its stored values.
io::HeightFileDesc descFor(const Row& row) {
    const std::string& type = row.at("sample_type");
    io::HeightFileDesc desc;
    if (type == "Byte" || type == "UInt16") {
        desc.range = HeightRange{0, type == "Byte" ? 255.0 : 65535.0};
    } else if (type.ends_with("_metres")) {
        desc.encoding = type == "Terrarium_metres" ? io::HeightEncoding::Terrarium
                                                   : io::HeightEncoding::TerrainRgb;
    }
    if (row.at("file").ends_with("u16be.raw")) {
        desc.rawSize = IVec2(300, 440);
        desc.bigEndian = true;
    }
    return desc;
}

void expectRow(const Row& row) {
    const auto expected = [&](const std::string& column) { return std::stof(row.at(column)); };
    const HeightMap map =
        unwrap(io::loadHeightMap(TALUS_TEST_DATA "/dem/" + row.at("file"), descFor(row)));
    const IVec2 size = map.samples();
    ASSERT_EQ(size, IVec2(expected("width"), expected("height")));

    const HeightStatistics statistics = unwrap(map.statistics());
    EXPECT_EQ(statistics.lowest, expected("min"));
    EXPECT_EQ(statistics.highest, expected("max"));
    EXPECT_NEAR(statistics.mean, std::stod(row.at("mean")), 1e-5);
    EXPECT_EQ(statistics.missing, std::stoul(row.at("nodata_count")));

    for (const auto& [column, sample] :
         std::map<std::string, IVec2>{{"top_left", {0, 0}},
                                      {"top_right", {size.x - 1, 0}},
                                      {"bottom_left", {0, size.y - 1}},
                                      {"bottom_right", size - 1},
                                      {"at_w3_h5", size / IVec2(3, 5)}}) {
        const bool isMissing = row.at(column) == row.at("nodata");
        EXPECT_EQ(map.sample(sample), isMissing ? std::nullopt : std::optional(expected(column)))
            << column;
    }
}

TEST(RealElevation, MatchesEveryRowOfTheTable) {
    if (std::string_view(TALUS_TEST_DATA).empty()) {
        GTEST_SKIP() << "TALUS_TEST_DATA is not set";
    }
    const std::vector<Row> rows = readExpectedRows();
    EXPECT_EQ(rows.size(), 24);
    for (const Row& row : rows) {
        SCOPED_TRACE(row.at("file"));
        expectRow(row);
    }
}

} // namespace
} // namespace talus::test
