#include "io/grids/row_writing.h"

#include "base/services.h"
#include "io/grids/grid_reader.h"

namespace talus::io {

ImageRows withProgress(const ImageRows& rows, std::string_view task, const Hooks& hooks) {
    return {rows.desc,
            [rows, task, &hooks, done = std::size_t{0}](std::span<std::byte> bytes) mutable {
                constexpr std::size_t bytesPerReport = std::size_t{1} << 18U;
                const std::size_t total = rows.desc.totalBytes();
                const std::size_t before = std::exchange(done, done + bytes.size());
                Result<> read = rows.read(bytes);
                if (!read || (done < total && done / bytesPerReport == before / bytesPerReport)) {
                    return read;
                }
                return reportProgress(hooks, task,
                                      static_cast<float>(done) / static_cast<float>(total));
            }};
}

Result<> writeRaw(OutputFile& file, const ImageRows& rows) {
    std::vector<std::byte> row(rows.desc.rowBytes());
    for (int y = 0; y < rows.desc.size.y; ++y) {
        TALUS_TRY(rows.read(row));
        convertByteOrder(row, rows.desc.pixelBytes() / rows.desc.channels, false);
        TALUS_TRY(file.write(row));
    }
    return {};
}

} // namespace talus::io
