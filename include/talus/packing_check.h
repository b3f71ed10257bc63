// Each header that defines a struct includes this one. It has no guard, as the host's packing can
// change from one header to the next.

#include <cstddef>

static_assert(
    [] {
        struct Probe {
            std::max_align_t widest;
        };
        return alignof(Probe) == alignof(std::max_align_t);
    }(),
    "Talus needs the default packing of structs: include it outside any #pragma pack");
