#pragma once

#include <utility>

namespace talus {

/// The one friend of the public handles: it opens them for the library's own code.
struct Internals {
    template <class Handle>
    static const auto& of(const Handle& handle) {
        return handle.data_;
    }

    template <class Handle, class Data>
    static Handle wrap(Data data) {
        Handle handle;
        handle.data_ = std::move(data);
        return handle;
    }
};

} // namespace talus
