#pragma once

// Cameras for Space::RightHandedYUp, with reversed depth and Y flipped in the projection.

#include <talus/terrain.h>

namespace talus::examples {

/// A perspective view. +Y is up in it, or -Z when it looks straight down.
struct Viewpoint {
    DVec3 eye{0};
    DVec3 target{0, 0, -1}; ///< Not the eye.
    double fov = 50;        ///< Vertical, in degrees.

    bool operator==(const Viewpoint&) const = default;
};

/// A camera's axes in the world.
struct Basis {
    DVec3 right;
    DVec3 up;
    DVec3 forward;
};

Basis basisOf(const Viewpoint& viewpoint);

/// The tangents of half the horizontal and half the vertical field of view.
DVec2 halfTangents(const Viewpoint& viewpoint, IVec2 viewport);

/// Clips nothing from 0.1 m to the horizon. The render origin is the eye, unless one is given.
Camera perspectiveCamera(const Viewpoint& viewpoint, IVec2 viewport,
                         const std::optional<DVec3>& origin = {});

/// The unit direction from the eye through a pixel's centre.
DVec3 rayThrough(const Viewpoint& viewpoint, IVec2 viewport, IVec2 pixel);

/// What a pixel's depth stands for, with a perspectiveCamera. Infinity where nothing was drawn.
double distanceFromEye(const Camera& camera, IVec2 pixel, float depth);

/// An orthographic view from above, in which a rectangle fills the image.
struct TopView {
    DVec2 topLeft{-1};    ///< World x and z.
    DVec2 bottomRight{1}; ///< Differs from topLeft in both.
    Box bounds{};         ///< Nothing between its lowest and highest y is clipped.

    /// The render origin of its camera.
    DVec3 origin() const;
};

Camera topCamera(const TopView& view, IVec2 viewport);

/// What a depth stands for, with a topCamera. Infinity where nothing was drawn.
double worldHeight(const TopView& view, float depth);

} // namespace talus::examples
