#pragma once

#include <talus/backend.h>

namespace talus::test {

/// For a backend with no GPU. Once lent, it stays away for as long as `busy` is set.
class PlainTransferBuffer final : public TransferBuffer {
public:
    PlainTransferBuffer(std::size_t size, const bool& busy)
        : bytes_(std::make_unique_for_overwrite<std::byte[]>(size)), busy_(busy) {}

    std::byte* data() override { return bytes_.get(); }
    void lend() override { lent_ = true; }
    bool hasReturned() override {
        lent_ = lent_ && busy_;
        return !lent_;
    }

private:
    std::unique_ptr<std::byte[]> bytes_;
    const bool& busy_;
    bool lent_ = false;
};

} // namespace talus::test
