#pragma once

#include "surface/weights.h"

#include <talus/paint.h>

namespace talus {

Result<ExportedPaint> exportPaint(const Painted& terrain, const BitGrid& holes, PaintForm form,
                                  const Hooks& hooks);

} // namespace talus
