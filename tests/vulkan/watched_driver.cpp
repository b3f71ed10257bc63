#include "vulkan/watched_driver.h"

#include <bit>
#include <tuple>

namespace talus::test {
namespace {

WatchedDriver* watching = nullptr;

/// No two of the functions that are watched have one type, but for those that bind memory on a
/// 32-bit machine.
template <class Function>
Function real = nullptr;
template <class Function>
std::string_view nameOf;

template <class... Arguments>
VkResult VKAPI_CALL mayFail(Arguments... arguments) {
    if (watching->callsUntilFailure == 0)
        return watching->failure;
    --watching->callsUntilFailure;
    return real<VkResult(VKAPI_PTR*)(Arguments...)>(arguments...);
}

template <class... Arguments>
VkResult VKAPI_CALL create(Arguments... arguments) {
    using Function = VkResult(VKAPI_PTR*)(Arguments...);
    const VkResult result = mayFail(arguments...);
    if (result != VK_SUCCESS)
        return result;
    const std::tuple all(arguments...);
    const auto* info = std::get<sizeof...(Arguments) - 3>(all);
    const auto made = std::bit_cast<std::uint64_t>(*std::get<sizeof...(Arguments) - 1>(all));
    watching->objects[made] = {nameOf<Function>};
    if constexpr (std::is_same_v<Function, PFN_vkAllocateMemory>)
        watching->objects[made].bytes = info->allocationSize;
    if constexpr (std::is_same_v<Function, PFN_vkCreateGraphicsPipelines>)
        watching->stagesOfPipelines.push_back(info->stageCount);
    return result;
}

template <class Handle>
void VKAPI_CALL destroy(VkDevice device, Handle handle, const VkAllocationCallbacks* callbacks) {
    watching->objects.erase(std::bit_cast<std::uint64_t>(handle));
    real<decltype(&destroy<Handle>)>(device, handle, callbacks);
}

VkResult VKAPI_CALL setName(VkDevice device, const VkDebugUtilsObjectNameInfoEXT* info) {
    if (const auto found = watching->objects.find(info->objectHandle);
        found != watching->objects.end())
        found->second.name = info->pObjectName;
    return real<PFN_vkSetDebugUtilsObjectNameEXT>(device, info);
}

void VKAPI_CALL beginLabel(VkCommandBuffer commands, const VkDebugUtilsLabelEXT* label) {
    watching->labels.emplace_back(label->pLabelName);
    real<PFN_vkCmdBeginDebugUtilsLabelEXT>(commands, label);
}

PFN_vkVoidFunction VKAPI_CALL getDeviceProcAddr(VkDevice device, const char* name);

PFN_vkVoidFunction wrap(std::string_view name, PFN_vkVoidFunction function) {
    watching->functionsLoaded.emplace(name);
#define TALUS_WRAP(wanted, wrapper)                                                                \
    if (name == #wanted && function != nullptr) {                                                  \
        real<PFN_##wanted> = reinterpret_cast<PFN_##wanted>(function);                             \
        nameOf<PFN_##wanted> = #wanted;                                                            \
        return reinterpret_cast<PFN_vkVoidFunction>(static_cast<PFN_##wanted>(wrapper));           \
    }
#define TALUS_WRAP_OBJECT(kind)                                                                    \
    TALUS_WRAP(vkCreate##kind, create) TALUS_WRAP(vkDestroy##kind, destroy)

    TALUS_WRAP_OBJECT(Buffer)
    TALUS_WRAP_OBJECT(DescriptorPool)
    TALUS_WRAP_OBJECT(DescriptorSetLayout)
    TALUS_WRAP_OBJECT(Image)
    TALUS_WRAP_OBJECT(ImageView)
    TALUS_WRAP_OBJECT(PipelineLayout)
    TALUS_WRAP_OBJECT(Sampler)
    TALUS_WRAP_OBJECT(ShaderModule)
    TALUS_WRAP(vkCreateGraphicsPipelines, create)
    TALUS_WRAP(vkDestroyPipeline, destroy)
    TALUS_WRAP(vkAllocateMemory, create)
    TALUS_WRAP(vkFreeMemory, destroy)
    TALUS_WRAP(vkAllocateDescriptorSets, mayFail)
    TALUS_WRAP(vkBindBufferMemory, mayFail)
    TALUS_WRAP(vkBindImageMemory, mayFail)
    TALUS_WRAP(vkMapMemory, mayFail)
    TALUS_WRAP(vkSetDebugUtilsObjectNameEXT, setName)
    TALUS_WRAP(vkCmdBeginDebugUtilsLabelEXT, beginLabel)
    TALUS_WRAP(vkGetDeviceProcAddr, getDeviceProcAddr)
    return function;
}

PFN_vkVoidFunction VKAPI_CALL getDeviceProcAddr(VkDevice device, const char* name) {
    return wrap(name, real<PFN_vkGetDeviceProcAddr>(device, name));
}

PFN_vkVoidFunction VKAPI_CALL getInstanceProcAddr(VkInstance instance, const char* name) {
    return wrap(name, real<PFN_vkGetInstanceProcAddr>(instance, name));
}

} // namespace

WatchedDriver::WatchedDriver(const vulkan::RendererDesc& given) : desc(given) {
    watching = this;
    real<PFN_vkGetInstanceProcAddr> = std::exchange(desc.getInstanceProcAddr, getInstanceProcAddr);
}

WatchedDriver::~WatchedDriver() {
    watching = nullptr;
}

} // namespace talus::test
