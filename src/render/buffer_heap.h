#pragma once

#include "base/errors.h"
#include "render/range_pool.h"
#include "render/uploader.h"

namespace talus {

/// A buffer in which runs of elements stay for as long as their owners keep them.
template <class Element>
class BufferHeap {
public:
    BufferHeap(Uploader& uploader, BufferKind kind) : uploader_(uploader), kind_(kind) {}

    Result<RangePool::Range> store(std::span<const Element> elements) {
        RangePool::Range run = pool_.take(static_cast<int>(elements.size()));
        TALUS_TRY(uploader_.write(kind_, static_cast<std::size_t>(run.first()) * sizeof(Element),
                                  std::as_bytes(elements)));
        return run;
    }

private:
    Uploader& uploader_;
    BufferKind kind_;
    RangePool pool_;
};

} // namespace talus
