#include "viewer/window/gui_renderer.h"

#include <glm/common.hpp>

#include <gui.frag.h>
#include <gui.vert.h>

#include <algorithm>
#include <array>

namespace talus::examples {
namespace {

constexpr std::array<VkVertexInputAttributeDescription, 3> attributes{
    {{0, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(ImDrawVert, pos)},
     {1, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(ImDrawVert, uv)},
     {2, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(ImDrawVert, col)}}};

template <class Item>
std::span<const std::byte> bytesOf(const ImVector<Item>& items) {
    return std::as_bytes(std::span(items.begin(), items.end()));
}

/// Rounded up, so that the next list's vertices are aligned.
std::size_t geometryBytes(const ImDrawList& list) {
    return (bytesOf(list.VtxBuffer).size() + bytesOf(list.IdxBuffer).size() + 3) / 4 * 4;
}

VkRect2D scissorOf(const ImDrawCmd& draw) {
    const IVec2 corner = glm::max(IVec2(draw.ClipRect.x, draw.ClipRect.y), 0);
    const IVec2 size = glm::max(IVec2(draw.ClipRect.z, draw.ClipRect.w) - corner, 0);
    return {{corner.x, corner.y}, toExtent(size)};
}

} // namespace

GuiRenderer::GuiRenderer(const Device& device, const vulkan::Target& target,
                         std::size_t framesInFlight)
    : device_(device),
      model_(device, {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER}),
      layout_(createPipelineLayout(device, std::array{model_.layout()}, sizeof(ImVec2))),
      pipeline_(createGraphicsPipeline(device, {.target = target,
                                                .layout = layout_,
                                                .vertexShader = gui_vert,
                                                .fragmentShader = gui_frag,
                                                .vertexStride = sizeof(ImDrawVert),
                                                .attributes = attributes,
                                                .alphaBlending = true})),
      geometry_(framesInFlight) {
    uploadFont();
}

GuiRenderer::Uploaded::Uploaded(const Device& device, IVec2 size, std::span<const std::byte> pixels)
    : image(device,
            {.size = size, .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT}),
      set(device, {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER}) {
    image.upload(pixels);
    set.setImage(0, image.view());
}

void GuiRenderer::uploadFont() {
    unsigned char* pixels = nullptr;
    IVec2 size(0);
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &size.x, &size.y);
    check(device_.vkDeviceWaitIdle(device_.handle()), "finish drawing");
    textures_.erase(Texture::Font);
    textures_.try_emplace(Texture::Font, device_, size,
                          std::as_bytes(std::span(pixels, 4 * pixelCount(size))));
}

void GuiRenderer::upload(const Thumbnails& thumbnails) {
    for (const Thumbnails::Thumbnail& one : thumbnails.all()) {
        textures_.try_emplace(one.texture, device_, IVec2(Thumbnails::side), one.pixels);
    }
    if (textures_.size() == thumbnails.all().size() + 1) {
        return;
    }
    check(device_.vkDeviceWaitIdle(device_.handle()), "finish drawing");
    std::erase_if(textures_, [&](const auto& entry) {
        return entry.first != Texture::Font &&
               std::ranges::count(thumbnails.all(), entry.first, &Thumbnails::Thumbnail::texture) ==
                   0;
    });
}

void GuiRenderer::draw(VkCommandBuffer commands, std::size_t slot, const DescriptorSet* scene) {
    const ImDrawData& data = *ImGui::GetDrawData();
    std::size_t total = 0;
    for (int index = 0; index < data.CmdListsCount; ++index) {
        total += geometryBytes(*data.CmdLists[index]);
    }
    HostBuffer& geometry = geometry_[slot];
    if (geometry.size() < total) {
        geometry = HostBuffer(device_, 2 * total,
                              VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
    }

    device_.vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
    device_.vkCmdPushConstants(commands, layout_, VK_SHADER_STAGE_ALL, 0, sizeof(ImVec2),
                               &data.DisplaySize);
    std::size_t offset = 0;
    for (int index = 0; index < data.CmdListsCount; ++index) {
        const ImDrawList& list = *data.CmdLists[index];
        if (!list.IdxBuffer.empty()) {
            drawList(commands, list, geometry, offset, scene);
        }
        offset += geometryBytes(list);
    }
}

void GuiRenderer::drawList(VkCommandBuffer commands, const ImDrawList& list,
                           const HostBuffer& geometry, std::size_t offset,
                           const DescriptorSet* scene) const {
    const VkDeviceSize vertices = offset;
    const VkDeviceSize indices = offset + bytesOf(list.VtxBuffer).size();
    std::ranges::copy(bytesOf(list.VtxBuffer), &geometry.content()[vertices]);
    std::ranges::copy(bytesOf(list.IdxBuffer), &geometry.content()[indices]);

    VkBuffer buffer = geometry.handle();
    device_.vkCmdBindVertexBuffers(commands, 0, 1, &buffer, &vertices);
    device_.vkCmdBindIndexBuffer(commands, buffer, indices,
                                 sizeof(ImDrawIdx) == 2 ? VK_INDEX_TYPE_UINT16
                                                        : VK_INDEX_TYPE_UINT32);
    for (const ImDrawCmd& draw : list.CmdBuffer) {
        const Texture texture = textureOf(draw.GetTexID());
        const DescriptorSet* set = texture == Texture::Scene ? scene : &textures_.at(texture).set;
        if (set == nullptr || draw.ElemCount == 0) {
            continue;
        }
        set->bind(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_);
        const VkRect2D scissor = scissorOf(draw);
        device_.vkCmdSetScissor(commands, 0, 1, &scissor);
        device_.vkCmdDrawIndexed(commands, draw.ElemCount, 1, draw.IdxOffset,
                                 static_cast<std::int32_t>(draw.VtxOffset), 0);
    }
}

} // namespace talus::examples
