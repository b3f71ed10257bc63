#include "viewer/window.h"

#include "common/failure.h"

#include <GLFW/glfw3.h>
#include <glm/common.hpp>

namespace talus::examples {
namespace {

std::string lastGlfwError() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no cause is known";
}

} // namespace

Window::Library::Library() {
    if (glfwInit() == GLFW_FALSE) {
        throw Failure("cannot open a window (" + lastGlfwError() +
                      "). With no display, use `talus render`");
    }
}

Window::Library::~Library() {
    glfwTerminate();
}

Window::Window(IVec2 size) {
    // X11 ends the program at a larger one.
    constexpr int longestSide = 16384;
    if (size.x > longestSide || size.y > longestSide) {
        throw Failure("a window's limit is " + std::to_string(longestSide) + " pixels a side");
    }
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    window_ = glfwCreateWindow(size.x, size.y, "Talus", nullptr, nullptr);
    if (window_ == nullptr) {
        throw Failure("cannot open a window (" + lastGlfwError() + ")");
    }
    // On a software driver, a whole click or key stroke fits between two frames.
    glfwSetInputMode(window_, GLFW_STICKY_KEYS, GLFW_TRUE);
    glfwSetInputMode(window_, GLFW_STICKY_MOUSE_BUTTONS, GLFW_TRUE);
    listen();
}

DeviceDesc Window::deviceDesc() const {
    std::uint32_t count = 0;
    const char** extensions = glfwGetRequiredInstanceExtensions(&count);
    const auto createSurface = [this](VkInstance instance) {
        VkSurfaceKHR surface = VK_NULL_HANDLE;
        check(glfwCreateWindowSurface(instance, window_, nullptr, &surface), "draw to the window");
        return surface;
    };
    return {.windowExtensions = {extensions, extensions + count}, .createSurface = createSurface};
}

Events Window::poll(bool wait) {
    if (wait) {
        glfwWaitEvents();
    } else {
        glfwPollEvents();
    }
    const auto isDown = [&](int button) {
        return glfwGetMouseButton(window_, button) == GLFW_PRESS;
    };

    Events events = std::exchange(pending_, {});
    events.leftButton = isDown(GLFW_MOUSE_BUTTON_LEFT);
    events.otherButton = isDown(GLFW_MOUSE_BUTTON_RIGHT) || isDown(GLFW_MOUSE_BUTTON_MIDDLE);
    const DVec2 toPixels = pixelsPerPoint();
    events.pointer = pointer_ * toPixels;
    events.drag *= toPixels;
    const double now = glfwGetTime();
    events.seconds = now - std::exchange(lastTime_, now);
    return events;
}

bool Window::isHeld(int key) const {
    return glfwGetKey(window_, key) == GLFW_PRESS;
}

bool Window::closeRequested() const {
    return glfwWindowShouldClose(window_) == GLFW_TRUE;
}

IVec2 Window::size() const {
    IVec2 size(0);
    if (glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == GLFW_FALSE) {
        glfwGetFramebufferSize(window_, &size.x, &size.y);
    }
    return size;
}

float Window::contentScale() const {
    float scale = 1;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    return scale;
}

void Window::setTitle(const std::string& title) {
    if (title != title_) {
        title_ = title;
        glfwSetWindowTitle(window_, title_.c_str());
    }
}

Window& Window::wake(GLFWwindow* handle) {
    Window& window = *static_cast<Window*>(glfwGetWindowUserPointer(handle));
    window.pending_.any = true;
    return window;
}

void Window::listen() {
    glfwSetWindowUserPointer(window_, this);
    glfwSetKeyCallback(window_, [](GLFWwindow* handle, int key, int, int action, int) {
        if (action == GLFW_PRESS) {
            wake(handle).pending_.pressedKeys.push_back(key);
        }
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* handle, double, double notches) {
        wake(handle).pending_.wheel += notches;
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* handle, int, int action, int) {
        wake(handle).dragging_ = action == GLFW_PRESS;
    });
    glfwSetCursorPosCallback(
        window_, [](GLFWwindow* handle, double x, double y) { wake(handle).movePointer({x, y}); });
    const auto redraw = [](GLFWwindow* handle, auto...) { wake(handle); };
    glfwSetFramebufferSizeCallback(window_, redraw);
    glfwSetWindowIconifyCallback(window_, redraw);
    glfwSetWindowRefreshCallback(window_, redraw);
}

void Window::movePointer(DVec2 position) {
    if (dragging_) {
        pending_.drag += position - pointer_;
    }
    pointer_ = position;
}

DVec2 Window::pixelsPerPoint() const {
    IVec2 points(0);
    glfwGetWindowSize(window_, &points.x, &points.y);
    return DVec2(size()) / DVec2(glm::max(points, 1));
}

} // namespace talus::examples
