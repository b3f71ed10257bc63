#pragma once

// What the manual's listings take for granted. They are compiled and not linked, so nothing here is
// defined. A name means the same on every page.

#include <talus/io/compress.h>
#include <talus/io/height_file.h>
#include <talus/io/image_file.h>
#include <talus/io/model_file.h>
#include <talus/io/world.h>
#include <talus/opengl.h>
#include <talus/talus.h>
#include <talus/vulkan.h>

#include <utility>

// The ground.
extern talus::Hooks hooks;
extern const talus::HeightMap heightMap;
extern talus::Terrain terrain, seen;
extern std::vector<talus::Terrain> terrains;
extern const std::vector<talus::MeshTerrain> caves;
extern const talus::Image grassColor, grassNormals, rockColor, rockHeights, craterImage,
    bladesImage;
extern const talus::LayerId gravel, meadow;
extern const talus::FoliageId pines;
extern const talus::InstanceId felled;
extern const talus::Brush brush;
extern talus::History history;
extern talus::io::Scene scene;
extern const talus::io::World world;
extern const talus::Streamer streamer;

// The frame.
extern talus::Frame frame;
extern const talus::Mat4 viewMatrix, projection;
extern const std::uint64_t frameNumber, finishedFrame;
extern const double secondsSinceStart;

// The host's Vulkan.
extern VkInstance instance;
extern VkPhysicalDevice physicalDevice;
extern VkDevice device;
extern const VkPhysicalDeviceFeatures enabledFeatures;
extern VkRenderPass renderPass;
extern const VkFormat color, depth;
extern VkCommandBuffer commands;
extern VkImage eroded;
extern VkDescriptorSetLayout weatherLayout;
extern const std::vector<std::uint32_t> spirv;
extern talus::vulkan::Renderer renderer;
extern const talus::vulkan::Pass pass;

// The host's OpenGL.
talus::opengl::Function getProcAddress(const char* name);
extern talus::opengl::Renderer glRenderer;
extern const std::string boulderShader;

// The game.
extern const talus::DVec3 cameraPosition, cursor, impact, wheel, muzzle, aim, guardsEye,
    playersHead, carPosition, carVelocity;
extern const talus::Rect cells;
extern const talus::Box box;

struct Jobs {
    bool haveRoom() const;
    void start(std::function<void()> job);
};
extern Jobs jobs;

void report(std::string_view message);
void restOn(const talus::DVec3& position, const talus::DVec3& normal);
void spawnImpact(const talus::DVec3& position, const talus::DVec3& normal);
void rebuildColliders(const talus::Rect& changed);
void addHeightField(const talus::ColliderTile& tile);
void addTrunkCollider(talus::InstanceId id, const talus::Transform& transform);
talus::Result<> readFromArchive(int mipLevel, std::span<std::byte> blocks);
float heightOf(talus::IVec2 sample);
float detailBelow(int level);
