#version 450

layout(push_constant) uniform Constants {
    vec2 windowSize;
};

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 vertexUv;
layout(location = 2) in vec4 vertexColor;

layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 color;

void main() {
    uv = vertexUv;
    color = vertexColor;
    gl_Position = vec4(position / windowSize * 2.0 - 1.0, 0.0, 1.0);
}
