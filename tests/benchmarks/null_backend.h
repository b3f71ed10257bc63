#pragma once

#include "support/plain_transfer_buffer.h"

namespace talus::bench {

/// Takes everything and keeps nothing, which leaves the planner's own work.
class NullBackend final : public Backend {
public:
    BackendLimits limits() const override { return {}; }
    Result<> setTexture(std::uint32_t, const TextureDesc&) override { return {}; }
    Result<> writeTexture(std::uint32_t, const TextureRegion&, const Staged&) override {
        return {};
    }
    Result<> setBuffer(BufferKind, std::size_t) override { return {}; }
    Result<> writeBuffer(BufferKind, std::size_t, const Staged&) override { return {}; }
    Result<std::unique_ptr<TransferBuffer>> createTransferBuffer(Transfer,
                                                                 std::size_t size) override {
        return {std::make_unique<test::PlainTransferBuffer>(size, busy_)};
    }

private:
    bool busy_ = false;
};

} // namespace talus::bench
