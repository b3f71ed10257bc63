#pragma once

#include "common/camera.h"
#include "conformance/adapter.h"
#include "support/pictures.h"

namespace talus::test {

/// Draws through the program's adapter, and fails on any message from its validation.
class Conformance : public ::testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    /// All tests share it, as compiling its shaders is what takes the time.
    static AnyRenderer& renderer();
    static std::unique_ptr<AnyRenderer> freshRenderer();

    /// The settled picture of a view.
    Picture draw(const Terrain& terrain, const View& view, const Shot& shot = {});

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

} // namespace talus::test
