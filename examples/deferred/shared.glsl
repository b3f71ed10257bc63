// Read as both GLSL and C++.

// The uniforms of one frame.
struct SceneUniforms {
    mat4 toClip; // From the world, without jitter.
    mat4 toLastClip;
    mat4 fromClip;
    vec4 eye;
    vec4 toSun;
    vec2 jitter;
    float historyShare; // How much of a pixel comes from earlier frames.
    float blendLength;  // Metres that the ground climbs up a boulder of radius 1.
};

// The push constants of the ground's shader.
struct Embers {
    vec2 center; // x and z.
    float radius;
    float heat;
};

// Those of the crater's. Lengths are metres.
struct CraterShape {
    vec2 center;
    float radius;
    float depth;
};
