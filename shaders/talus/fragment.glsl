// For the fragment shader of a terrain pass: the default one, or a host's own in its place. One
// shader draws height maps, triangle meshes and foliage. This brings all of "talus/terrain.glsl",
// and must come before that. If the pass has sets of the host's, define TALUS_SET as their count.
//
// What the terrain that is being drawn does not use is compiled out of all functions. To ask them
// about other terrains too, define TALUS_ANY_TERRAIN.
//
// Call the functions that say "derivatives" before any discard, and not in a branch that differs
// between pixels.

#ifndef TALUS_FRAGMENT_GLSL
#define TALUS_FRAGMENT_GLSL

#define TALUS_VARYING in
#include "detail/stage.glsl"

#include "detail/lighting.glsl"
#include "detail/mesh_surface.glsl"
#include "terrain.glsl"

/// talusToEye(world) is the unit direction from a point towards the camera.
/// talusShade(material, world) applies the frame's sun, sky and haze. The result is linear.
/// talusShade(material, world, sunlight) takes the share of the sun that shadows let through.

/// Whether a triangle mesh is being drawn, and not a height map. It is a constant.
bool talusFragmentIsMesh() {
    return (talusVariant & talusMeshProgram) != 0u;
}

/// Whether that mesh is an instance of foliage, and not a mesh terrain.
bool talusFragmentIsFoliage() {
    return talusDrawsFoliage();
}

/// Whether it is foliage that light comes through: a face that is cut out and has two sides.
bool talusFragmentIsLeaf() {
    return talusFaceIsLeaf();
}

/// Which of the frame's terrains, or of its mesh terrains, is being drawn. For foliage, the terrain
/// that it grows on.
int talusFragmentIndex() {
    return talusFragmentIsMesh() ? talusFaceMesh().layers.z : int(talusDraw.terrain.spacing.w);
}

/// The height map that is being drawn, or that the foliage grows on. Not for a mesh terrain.
TalusTerrain talusFragmentTerrain() {
    return talusDraw.terrain;
}

/// This pixel's place in the world, before displacement. Takes derivatives.
TalusPoint talusFragmentPoint() {
    float range = talusRangeTo(talusWorld);
    float bias = talusDraw.pixel.w;
    return TalusPoint(talusWorld, bias * dFdx(talusWorld), bias * dFdy(talusWorld),
                      talusDraw.pixel.x + talusDraw.pixel.y * range, range);
}

/// The surface's own normal in the world, without the layers' maps or rounding. Takes derivatives.
vec3 talusFragmentNormal() {
    return talusFragmentIsMesh() ? talusMeshNormal()
                                 : talusNormal(talusDraw.terrain, talusFragmentPoint());
}

/// What the surface looks like here. Takes derivatives.
TalusMaterial talusFragmentMaterial() {
    return talusFragmentIsMesh() ? talusMeshMaterial(talusRangeTo(talusWorld))
                                 : talusMaterial(talusDraw.terrain, talusFragmentPoint());
}

/// How far this piece of ground has moved on screen since the last frame, through the camera's
/// motion and the terrain's: normalised device coordinates now, less those then, without jitter.
/// Vertices slide under the ground's pattern as they morph, so their motion is no part of this.
vec2 talusFragmentMotion() {
    vec2 motion = talusClipNow.xy / talusClipNow.z - talusClipBefore.xy / max(talusClipBefore.z, 1e-6);
    // Ground that was behind the camera would overflow 16-bit floats. Past 2 is off the screen.
    return clamp(motion, -4.0, 4.0);
}

/// Whether there is a hole here, a part that is cut out, or a back face that is not shown. End with
/// a discard if so. Takes derivatives.
bool talusFragmentIsAbsent() {
    if (talusFragmentIsMesh())
        return talusMeshHidesFace(talusRangeTo(talusWorld));
    return (talusVariant & talusHoles) != 0u && talusIsHole(talusDraw.terrain, talusWorld);
}

#endif
