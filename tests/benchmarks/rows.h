#pragma once

#include "benchmarks/context.h"
#include "benchmarks/figures.h"

namespace talus::bench {

Figures rayPicking(Context& context);
Figures raySight(Context& context);
Figures rayBatch(Context& context);
Figures rayOccluded(Context& context);
Figures rayVertical(Context& context);
Figures rayPickingPuget(Context& context);
Figures raySightPuget(Context& context);
Figures rayMesh(Context& context);

Figures heightRandom(Context& context);
Figures heightBatch(Context& context);

Figures edit(Context& context);
Figures firstEdits(Context& context);
Figures editScale(Context& context);
Figures modifierAmongMany(Context& context);
Figures wideDab(Context& context);
Figures snapshot(Context& context);

Figures build(Context& context);
Figures memory(Context& context);
Figures selection(Context& context);
Figures frameAllocations(Context& context);
Figures recordPass(Context& context);
Figures flyingUploads(Context& context);
Figures flyingCpu(Context& context);
Figures brushingCpu(Context& context);

Figures gpuSample(Context& context);
Figures gpuSampleFoliage(Context& context);
Figures gpuPainted(Context& context);

/// A table, and no row.
void printScaling(Context& context, std::ostream& out);

Figures loadExr(Context& context);
bool hasGdal(); ///< The next four need it, to make their files too.
Figures loadPng(Context& context);
Figures loadRaw(Context& context);
Figures loadGeoTiff(Context& context);
Figures loadAsciiGrid(Context& context);

Figures worldConvert(Context& context);
Figures worldOpen(Context& context);
Figures worldFlight(Context& context);
Figures frameScale(Context& context);
Figures selectScale(Context& context);

Figures foliageScatter(Context& context);
Figures foliageStill(Context& context);
Figures foliageFlying(Context& context);
Figures foliageFrame(Context& context);

Figures frameFullMesh(Context& context);
Figures frameFullMeshPainted(Context& context);
Figures frameLayers(Context& context);
Figures frameLowestTier(Context& context);
Figures frameOpenGl(Context& context); ///< Only where that backend is built, like the next two.
Figures frameOgre(Context& context);
Figures frameOgreDefaults(Context& context);

} // namespace talus::bench
