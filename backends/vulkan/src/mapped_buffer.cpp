#include "mapped_buffer.h"

#include <cstring>

namespace talus::vulkan {

Result<std::unique_ptr<TransferBuffer>> MappedBuffer::create(const Allocator& allocator,
                                                             const FrameClock& clock,
                                                             Transfer direction, std::size_t size) {
    constexpr std::size_t stampBytes = sizeof(std::uint32_t);
    const bool reads = direction == Transfer::Readback;
    const std::size_t end = (size + stampBytes - 1) / stampBytes * stampBytes;
    Result<Allocated<VkBuffer>> made = allocator.createBuffer(
        reads ? end + stampBytes : size,
        reads ? VK_BUFFER_USAGE_TRANSFER_DST_BIT : VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
        nameOf(direction));
    TALUS_TRY(made);
    if (reads) {
        std::memset(made->mapped + end, 0, stampBytes);
        TALUS_TRY(allocator.flush(*made, end, stampBytes));
    }
    return {std::make_unique<MappedBuffer>(allocator, clock, *std::move(made),
                                           reads ? std::optional(end) : std::nullopt)};
}

void MappedBuffer::recordStamp(const Device& vk, VkCommandBuffer commands) {
    const auto afterCopies = [&](VkPipelineStageFlags stage, VkAccessFlags access) {
        const VkMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                      .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                      .dstAccessMask = access};
        vk.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, stage, 0, 1, &barrier, 0,
                                nullptr, 0, nullptr);
    };
    afterCopies(VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT);
    vk.vkCmdFillBuffer(commands, buffer_.handle, stampOffset_.value_or(0), sizeof stamp_, ++stamp_);
    // A fence does not make writes visible to the host, and "all commands" leaves the host out.
    afterCopies(VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
}

bool MappedBuffer::hasReturned() {
    if (!lentIn_)
        return true;
    if (!clock_.hasFinished(*lentIn_))
        return false;
    if (stampOffset_ && (!allocator_.invalidate(buffer_) ||
                         std::memcmp(data() + *stampOffset_, &stamp_, sizeof stamp_) != 0))
        return false;
    lentIn_.reset();
    return true;
}

} // namespace talus::vulkan
