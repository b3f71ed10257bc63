#include <talus/io/height_file.h>

#include "base/services.h"
#include "io/file_access.h"
#include "io/grids/codecs.h"
#include "io/grids/height_steps.h"
#include "io/grids/row_writing.h"

namespace talus::io {

Result<HeightRange> saveHeightMap(std::string_view path, const HeightMap& map, const Hooks& hooks) {
    const std::string ending = endingOf(path);
    const bool hasSteps = ending == ".png" || ending == ".r16";
    const bool isTiff = ending == ".tif" || ending == ".tiff";
    if (!hasSteps && !isTiff && ending != ".r32" && ending != ".exr") {
        return inFile(path, unsupported("heights are written as .png, .r16, .r32, .tif or .exr"));
    }
    const Result<HeightSurvey> found = survey(map, hooks);
    if (!found) {
        return inFile(path, found.error());
    }

    const ImageRows rows = withProgress(
        hasSteps ? rowsInSteps(map, found->extremes, found->isOnSteps) : rowsInMetres(map),
        "Writing heights", hooks);
    TALUS_TRY(saveWith(path, [&](OutputFile& file) {
        return ending == ".png"   ? writePng(file, rows)
               : ending == ".exr" ? writeExr(file, rows)
               : isTiff           ? writeTiff(file, rows, map.spacing())
                                  : writeRaw(file, rows);
    }));
    if (hasSteps && found->missing > 0) {
        warn(hooks, path, ": 16 bits cannot mark missing samples, so ", found->missing,
             " are written as the lowest height; fill them (--fill-voids), or write floats");
    }
    return found->extremes;
}

} // namespace talus::io
