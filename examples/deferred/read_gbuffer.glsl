// Set 1 of the passes that cover the screen. write_gbuffer.glsl shows what the images hold.

layout(set = 1, binding = 0) uniform sampler2D colors;
layout(set = 1, binding = 1) uniform sampler2D normals;
layout(set = 1, binding = 2) uniform sampler2D motions;
layout(set = 1, binding = 3) uniform sampler2D distances; // 0 where there is only sky.
