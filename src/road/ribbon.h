#pragma once

#include "heights/placement.h"
#include "road/course.h"

#include <talus/ribbon.h>

namespace talus {

/// `map` has the finished ground.
Result<Ribbon> ribbonAlong(const Course& course, const HeightMapData& map,
                           const Placement& placement, const RibbonDesc& desc);

} // namespace talus
