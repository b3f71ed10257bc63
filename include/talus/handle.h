#pragma once

#include <talus/packing_check.h>

#include <cstdint>
#include <memory>

namespace talus {

/// Names something that was added to a terrain, in that terrain and in the copies made of it since.
/// Any other terrain refuses it, and so does its own once the thing is gone.
template <class Thing>
class Handle {
public:
    /// Names nothing.
    Handle() = default;

    bool operator==(const Handle&) const = default;

private:
    friend struct Internals;
    std::shared_ptr<const std::uint32_t> data_;
};

} // namespace talus
