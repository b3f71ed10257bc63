#version 450

layout(location = 0) out vec2 screen;

// One triangle that covers the screen.
void main() {
#ifdef VULKAN
    int corner = gl_VertexIndex;
#else
    int corner = gl_VertexID;
#endif
    screen = vec2(corner & 1, corner >> 1) * 4.0 - 1.0;
    gl_Position = vec4(screen, 0.0, 1.0);
}
