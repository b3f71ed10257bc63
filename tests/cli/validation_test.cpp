// Silence under --validate means something only if a fault is heard.

#include "common/failure.h"
#include "common/vulkan/commands.h"
#include "common/vulkan/resources.h"
#include "process/program_test.h"

namespace talus::examples {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

class Validation : public test::ProgramTest {
protected:
    void SetUp() override { requireGpu(); }
};

void writeTwiceWithNoBarrier(const Device& device) {
    const HostBuffer texel(device, 4, VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
    const GpuImage image(device,
                         {.usage = VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_SAMPLED_BIT});
    const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                   .imageExtent = {1, 1, 1}};
    runCommands(device, [&](VkCommandBuffer commands) {
        image.transition(commands, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
        for (int time = 0; time < 2; ++time) {
            device.vkCmdCopyBufferToImage(commands, texel.handle(), image.handle(),
                                          VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
        }
    });
}

TEST_F(Validation, HearsOfAMissingBarrier) {
    ValidationLog log;
    writeTwiceWithNoBarrier(Device({.validation = &log}));
    EXPECT_THAT(log.take(), Contains(HasSubstr("WRITE_AFTER_WRITE")));
}

TEST_F(Validation, FailsTheWorkOnlyWhenItIsAskedFor) {
    EXPECT_THROW(withDevice({}, true, writeTwiceWithNoBarrier), Failure);
    EXPECT_NO_THROW(withDevice({}, false, writeTwiceWithNoBarrier));
}

} // namespace
} // namespace talus::examples
