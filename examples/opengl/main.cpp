// Circles a terrain in a window. Given a PNG's name, it saves the first complete frame and ends.

#include <talus/io/image_file.h>
#include <talus/opengl.h>
#include <talus/talus.h>

#define GLFW_INCLUDE_GLEXT
#include <GLFW/glfw3.h>
#include <glm/gtc/matrix_transform.hpp>

#include <cmath>
#include <cstdio>
#include <stdexcept>
#include <type_traits>
#include <vector>

namespace {

/// Talus throws nothing, and returns a value or an error. This program gives up at any error.
template <class T>
T check(talus::Result<T>&& result) {
    if (!result)
        throw std::runtime_error(result.error().message);
    if constexpr (!std::is_void_v<T>)
        return *std::move(result);
}

/// From 0 to 1: waves, each smaller than the last and turned.
float hillsAt(glm::vec2 point) {
    float sum = 0.5f;
    float strength = 0.25f;
    for (int wave = 0; wave < 6; ++wave) {
        sum += strength * std::sin(point.x + std::sin(point.y));
        strength *= 0.45f;
        point = glm::mat2(1.2f, 1.6f, -1.6f, 1.2f) * point;
    }
    return sum;
}

talus::Terrain makeTerrain() {
    constexpr int side = 513;
    std::vector<float> pixels;
    for (int row = 0; row < side; ++row)
        for (int column = 0; column < side; ++column)
            pixels.push_back(hillsAt(glm::vec2(column, row) / 32.0f));
    const talus::Image image = check(talus::Image::create(
        {.size = {side, side}, .type = talus::SampleType::Float32}, as_bytes(std::span(pixels))));
    const talus::HeightMap heights =
        check(talus::HeightMap::create(image, {.spacing = {12, 12}, .range = {{0, 500}}}));

    talus::Terrain terrain = check(talus::Terrain::create(heights));
    check(terrain.addLayer({.name = "grass", .material = {.tint = {0.09f, 0.15f, 0.04f}}}));
    check(terrain.addLayer({.name = "rock",
                            .material = {.tint = {0.2f, 0.18f, 0.16f}},
                            .slope = talus::Rule{.low = 38}}));
    return terrain;
}

/// With OpenGL's own conventions: Y up, and depth from -1 to 1.
talus::Camera makeCamera(talus::IVec2 size, double seconds) {
    const glm::vec3 eye(1500 * std::sin(seconds / 10), 700, 1500 * std::cos(seconds / 10));
    const float aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
    return {.view = glm::lookAtRH(eye, {0, 300, 0}, {0, 1, 0}),
            .projection = glm::perspectiveRH_NO(glm::radians(40.0f), aspect, 50.0f, 8000.0f),
            .viewport = size,
            .depth = talus::DepthRange::MinusOneToOne};
}

GLFWwindow* openWindow() {
    glfwSetErrorCallback([](int, const char* text) { std::fprintf(stderr, "GLFW: %s\n", text); });
    if (glfwInit() == GLFW_FALSE)
        throw std::runtime_error("there is no display");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_SRGB_CAPABLE, GLFW_TRUE);
    GLFWwindow* window = glfwCreateWindow(960, 540, "Talus", nullptr, nullptr);
    if (window == nullptr)
        throw std::runtime_error("there is no OpenGL 4.5 driver");
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    glEnable(GL_FRAMEBUFFER_SRGB); // Talus writes linear colour.
    return window;
}

void savePicture(const char* path, talus::IVec2 size) {
    std::vector<std::uint32_t> pixels(static_cast<std::size_t>(size.x) * size.y);
    std::uint32_t* row = pixels.data();
    for (int y = size.y - 1; y >= 0; --y, row += size.x) // OpenGL counts rows from the bottom.
        glReadPixels(0, y, size.x, 1, GL_RGBA, GL_UNSIGNED_BYTE, row);
    const talus::Image picture =
        check(talus::Image::create({.size = size, .channels = 4}, as_bytes(std::span(pixels))));
    check(talus::io::savePng(path, picture));
}

void run(GLFWwindow* window, const char* picturePath) {
    const talus::Terrain terrain = makeTerrain();

    // The renderer borrows the current context, and must be gone before that is.
    talus::opengl::Renderer renderer =
        check(talus::opengl::Renderer::create({.getProcAddress = glfwGetProcAddress}));
    const talus::opengl::Pass pass = check(renderer.createPass());

    for (; glfwWindowShouldClose(window) == GLFW_FALSE; glfwPollEvents()) {
        talus::IVec2 size;
        glfwGetFramebufferSize(window, &size.x, &size.y);
        if (size.x == 0 || size.y == 0) { // Minimised.
            glfwWaitEvents();
            continue;
        }

        // Each frame: say what there is and who looks at it, upload, and draw.
        const talus::View view{.camera = makeCamera(size, picturePath ? 0 : glfwGetTime())};
        const talus::Frame frame{.terrains = {&terrain, 1}, .views = {&view, 1}};
        check(renderer.upload(frame));

        const talus::Vec3 sky = frame.lighting.hazeColor;
        glViewport(0, 0, size.x, size.y);
        glClearColor(sky.x, sky.y, sky.z, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        check(renderer.draw(pass));

        if (picturePath != nullptr && renderer.statistics().pendingUploads == 0) {
            savePicture(picturePath, size);
            return;
        }
        glfwSwapBuffers(window);
    }
}

} // namespace

int main(int argc, char** argv) {
    int status = 0;
    try {
        run(openWindow(), argc > 1 ? argv[1] : nullptr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "opengl: %s\n", error.what());
        status = 1;
    }
    glfwTerminate();
    return status;
}
