#pragma once

#include <talus/vulkan.h>

#include <map>
#include <set>

namespace talus::test {

/// Stands between a renderer and Vulkan, to see its calls and to make them fail. One at a time.
class WatchedDriver {
public:
    struct Object {
        std::string_view madeBy;
        std::string name{};
        VkDeviceSize bytes = 0; ///< Of device memory.
    };

    explicit WatchedDriver(const vulkan::RendererDesc& given);
    ~WatchedDriver();
    WatchedDriver(const WatchedDriver&) = delete;
    WatchedDriver& operator=(const WatchedDriver&) = delete;

    vulkan::RendererDesc desc; ///< For a renderer that is to be watched.

    /// After so many calls that can fail, all of them do. Below 0: none.
    int callsUntilFailure = -1;
    VkResult failure = VK_ERROR_OUT_OF_DEVICE_MEMORY;

    std::map<std::uint64_t, Object> objects; ///< Those that have not been destroyed.
    std::set<std::string> functionsLoaded;
    std::vector<std::string> labels;
    std::vector<std::uint32_t> stagesOfPipelines;
};

} // namespace talus::test
