#pragma once

#include "base/errors.h"

namespace talus {

/// The bytes that opening one file may still decode. Its parts can name one frame many times, so a
/// limit on each would bound nothing.
class Allowance {
public:
    explicit Allowance(std::uint64_t limit) : limit_(limit), left_(limit) {}

    Result<> spend(std::uint64_t bytes) {
        if (bytes > left_)
            return overLimit("what it loads is past the limit of ", limit_, " bytes");
        left_ -= bytes;
        return {};
    }

private:
    std::uint64_t limit_;
    std::uint64_t left_;
};

} // namespace talus
