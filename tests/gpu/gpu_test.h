#pragma once

#include "common/camera.h"
#include "common/vulkan/offscreen.h"
#include "support/fields.h"

namespace talus::test {

using examples::Picture;
using examples::Shot;

/// Draws on one device under the validation layer, and fails on any message from that.
class GpuTest : public ::testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    static const examples::Device& device();
    static examples::ValidationLog& validation();

    /// All tests share it, as compiling its pipelines is what takes the time.
    static examples::Offscreen& offscreen();

    /// The settled picture of a view, with colour and depth.
    Picture draw(const Terrain& terrain, const View& view, Shot shot = {});

    /// Looks straight down on a rectangle, and draws the finest level.
    Picture drawFromAbove(const Terrain& terrain, const DVec2& topLeft, const DVec2& bottomRight,
                          IVec2 size, const Shot& shot);

    /// Calls visit(pixel, x, z) for the last picture from above.
    void forEachPixel(const std::function<void(IVec2, double, double)>& visit) const;

    Frame frame;           ///< All but the terrains and the views are used as they are set.
    examples::TopView top; ///< Of the last picture from above.

private:
    IVec2 topSize_{0};
};

/// The largest difference in any channel of any pixel.
float difference(const Picture& a, const Picture& b);

Vec3 meanOf(const Picture& picture);

double srgbToLinear(double encoded);

} // namespace talus::test
