#include "deferred/boulders.h"

#include "common/failure.h"
#include "deferred/world.h"
#include "sample/noise.h"

#include <boulder.frag.h>
#include <boulder.vert.h>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <cmath>

namespace talus::examples {
namespace {

struct BoulderConstants {
    Mat4 toClip;
    Vec4 place;
};

struct Vertex {
    Vec3 position;
    Vec3 normal;
};

constexpr std::array<VkVertexInputAttributeDescription, 2> attributes{
    {{0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Vertex, position)},
     {1, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Vertex, normal)}}};

/// A ball that random planes have cut faces from, at a longitude and an angle from its top.
Vec3 boulderAt(Vec2 angles) {
    const Vec3 direction(std::cos(angles.x) * std::sin(angles.y), std::cos(angles.y),
                         std::sin(angles.x) * std::sin(angles.y));
    // A high power lets the nearest plane win, and leaves the edges worn.
    constexpr float sharpness = 44;
    float sum = std::pow(1 / 1.25f, sharpness);
    for (int plane = 0; plane < 28; ++plane) {
        const Vec4 random = randomAt({plane, 0}, 11);
        // All face upwards: an overhang would hide the foot behind an outline of its own.
        const float facing =
            glm::dot(direction, glm::normalize(Vec3(random) - Vec3(0.5f, -0.12f, 0.5f)));
        sum += std::pow(std::max(facing, 0.0f) / (0.82f + 0.25f * random.w), sharpness);
    }
    const float dents = fractalNoise(2.0f * (Vec2(direction.x, direction.z) + direction.y), {});
    return direction * (std::pow(sum, -1 / sharpness) + 0.028f * dents);
}

HostBuffer makeBoulder(const Device& device) {
    constexpr int rings = 48;
    constexpr float step = glm::pi<float>() / rings;
    constexpr std::array<Vec2, 6> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}};
    std::vector<Vertex> vertices;
    for (int cell = 0; cell < 2 * rings * rings; ++cell) {
        for (const Vec2 corner : corners) {
            const Vec2 angles = step * (Vec2(IVec2(cell / rings, cell % rings)) + corner);
            // From a small triangle beside the vertex, which has an area even at the poles.
            const Vec3 position = boulderAt(angles);
            const Vec3 normal = glm::cross(boulderAt(angles + Vec2(0.02f, 0.02f)) - position,
                                           boulderAt(angles + Vec2(-0.02f, 0.02f)) - position);
            vertices.push_back({position, glm::normalize(normal)});
        }
    }
    HostBuffer mesh(device, vertices.size() * sizeof(Vertex), VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
    std::ranges::copy(vertices, mesh.content<Vertex>().begin());
    return mesh;
}

} // namespace

Boulders::Boulders(const Device& device, const vulkan::Renderer& renderer,
                   VkDescriptorSetLayout scene, const vulkan::Target& gBuffer,
                   const vulkan::Target& shadowMap)
    : device_(device),
      renderer_(renderer),
      mesh_(makeBoulder(device)),
      layout_(createPipelineLayout(device, std::array{scene, renderer.descriptorSetLayout()},
                                   sizeof(BoulderConstants))) {
    GraphicsPipelineDesc desc{.target = shadowMap,
                              .layout = layout_,
                              .vertexShader = boulder_vert,
                              .vertexStride = sizeof(Vertex),
                              .attributes = attributes,
                              .depthTest = VK_COMPARE_OP_GREATER_OR_EQUAL};
    shadow_ = createGraphicsPipeline(device, desc);
    desc.target = gBuffer;
    desc.fragmentShader = boulder_frag;
    desc.stencil = markSolid;
    surface_ = createGraphicsPipeline(device, desc);
}

void Boulders::draw(VkCommandBuffer commands, const DescriptorSet& scene, const View& view) const {
    const Mat4 jitter = glm::translate(Mat4(1), Vec3(view.jitter, 0));
    drawWith(commands, surface_, scene, jitter * view.camera.projection * view.camera.view);
}

void Boulders::drawShadows(VkCommandBuffer commands, const DescriptorSet& scene,
                           const Camera& cascade) const {
    drawWith(commands, shadow_, scene, cascade.projection * cascade.view);
}

void Boulders::drawWith(VkCommandBuffer commands, VkPipeline pipeline, const DescriptorSet& scene,
                        const Mat4& toClip) const {
    device_.vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);

    // Talus's set belongs to the frame that was last uploaded, so it is asked for each time.
    const std::array sets{scene.handle(), orThrow(renderer_.descriptorSet())};
    device_.vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_, 0, 2,
                                    sets.data(), 0, nullptr);

    VkBuffer mesh = mesh_.handle();
    const VkDeviceSize start = 0;
    device_.vkCmdBindVertexBuffers(commands, 0, 1, &mesh, &start);
    const auto vertexCount = static_cast<std::uint32_t>(mesh_.content<Vertex>().size());
    for (const Vec4& place : boulderPlaces) {
        const BoulderConstants constants{toClip, place};
        device_.vkCmdPushConstants(commands, layout_, VK_SHADER_STAGE_ALL, 0, sizeof(constants),
                                   &constants);
        device_.vkCmdDraw(commands, vertexCount, 1, 0, 0);
    }
}

} // namespace talus::examples
