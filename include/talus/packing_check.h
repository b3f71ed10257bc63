// Each header that defines a struct includes this one. It has no guard, as the host's packing can
// change from one header to the next.

static_assert(
    [] {
        struct Probe {
            long double widest;
        };
        return alignof(Probe) == alignof(long double);
    }(),
    "Talus needs the default packing of structs: include it outside any #pragma pack");
