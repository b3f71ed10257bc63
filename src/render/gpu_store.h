#pragma once

#include "render/atlas.h"
#include "render/buffer_heap.h"
#include "render/slice_array.h"
#include "render/tables.h"

namespace talus {

/// The GPU's memory, which all the terrains of a renderer share.
struct GpuStore {
    GpuStore(Backend& backend, const RendererSettings& settings)
        : uploader(backend),
          slices{SliceArray(uploader, gpu::talusLayerColorsBinding, settings.layerMapSize),
                 SliceArray(uploader, gpu::talusLayerNormalsBinding, settings.layerMapSize),
                 SliceArray(uploader, gpu::talusLayerFinishesBinding, settings.layerMapSize)} {}

    Uploader uploader;
    Tables tables;
    Atlas heights{uploader, gpu::talusHeightsBinding};
    Atlas normals{uploader, gpu::talusNormalsBinding};
    Atlas weights{uploader, gpu::talusWeightsBinding};
    Atlas colors{uploader, gpu::talusColorMapBinding};
    BufferHeap<std::uint32_t> indices{uploader, BufferKind::Indices};
    BufferHeap<gpu::TalusMeshVertex> vertices{uploader, BufferKind::Vertices};
    std::array<SliceArray, sliceKindCount> slices; ///< By SliceKind.
};

} // namespace talus
