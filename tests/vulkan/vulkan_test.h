#pragma once

#include "common/camera.h"
#include "common/vulkan/offscreen.h"
#include "support/pictures.h"

namespace talus::test {

using examples::Shot;

/// Draws on one device under the validation layer, and fails on any message from that.
class VulkanTest : public ::testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    static const examples::Device& device();
    static examples::ValidationLog& validation();

    /// All tests share it, as compiling its pipelines is what takes the time.
    static examples::Offscreen& offscreen();

    /// The settled picture of a view, with colour and depth.
    Picture draw(const Terrain& terrain, const View& view, Shot shot = {});

    Frame frame; ///< All but the terrains and the views are used as they are set.
};

} // namespace talus::test
