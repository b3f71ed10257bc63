// The compositor's constants, for both GLSL and C++. They fill whole vec4s, as std140 needs.

struct CompositorConstants {
    // The ray through a point of the screen, from -1 to 1, is forward + x * right + y * down.
    vec4 forward;
    vec4 right;
    vec4 down;
    vec3 toSun;
    int finish;
};

const int finishPhotograph = 0; // Sky, tone map, sRGB and dither.
const int finishSrgb = 1;
const int finishNone = 2;
