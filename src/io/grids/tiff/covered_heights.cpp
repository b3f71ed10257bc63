#include "io/grids/tiff/covered_heights.h"

#include "base/pixels.h"

namespace talus::io {
namespace {

/// The last channel of the next row, as it is stored.
Result<> readLastChannel(GridReader& reader, std::span<float> values) {
    return visitSampleType(reader.info.image.type, [&]<class Sample>(Sample) -> Result<> {
        const std::size_t channels = reader.info.image.channels;
        std::vector<Sample> row(values.size() * channels);
        TALUS_TRY(reader.readRows(std::as_writable_bytes(std::span(row))));
        for (std::size_t x = 0; x < values.size(); ++x) {
            values[x] = static_cast<float>(row[(x + 1) * channels - 1]);
        }
        return {};
    });
}

class CoveredHeights final : public GridReader {
public:
    CoveredHeights(std::unique_ptr<GridReader> heights, std::unique_ptr<GridReader> coverage)
        : heights_(std::move(heights)), coverage_(std::move(coverage)) {
        info = heights_->info;
        info.image.type = SampleType::Float32;
    }

    Result<> readRows(std::span<std::byte> rows) override {
        std::vector<float> covered(info.image.size.x);
        for (; !rows.empty(); rows = rows.subspan(info.image.rowBytes())) {
            const std::span row(reinterpret_cast<float*>(rows.data()), covered.size());
            TALUS_TRY(readLastChannel(*heights_, row));
            TALUS_TRY(readLastChannel(*coverage_, covered));
            for (std::size_t x = 0; x < row.size(); ++x) {
                row[x] = covered[x] == 0 ? std::numeric_limits<float>::quiet_NaN() : row[x];
            }
        }
        return {};
    }

private:
    std::unique_ptr<GridReader> heights_;
    std::unique_ptr<GridReader> coverage_;
};

} // namespace

std::unique_ptr<GridReader> coveredHeights(std::unique_ptr<GridReader> heights,
                                           std::unique_ptr<GridReader> coverage) {
    return std::make_unique<CoveredHeights>(std::move(heights), std::move(coverage));
}

} // namespace talus::io
