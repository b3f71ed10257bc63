#include "viewer/window/window.h"

#include "common/failure.h"

#include <GLFW/glfw3.h>
#include <glm/common.hpp>

#include <cstring>
#include <utility>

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
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    window_ = glfwCreateWindow(size.x, size.y, "Talus", nullptr, nullptr);
    if (window_ == nullptr) {
        throw Failure("cannot open a window (" + lastGlfwError() + ")");
    }
    listen();
    listenToKeys();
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

Events Window::poll(double patience) {
    if (patience > 0 && queued_.empty()) {
        glfwWaitEventsTimeout(patience);
    } else {
        glfwPollEvents();
    }
    pixelsPerPoint_ = pixelsPerPoint();
    events_ = {.pointer = events_.pointer, .buttons = events_.buttons};
    for (bool isFull = false; !queued_.empty() && !isFull; queued_.pop_front()) {
        isFull = queued_.front().standsAlone;
        if (std::exchange(events_.any, true) && isFull) {
            break;
        }
        queued_.front().apply(*this);
    }
    const double now = glfwGetTime();
    events_.seconds = now - std::exchange(lastTime_, now);
    return events_;
}

bool Window::isControlHeld() const {
    return isHeld(GLFW_KEY_LEFT_CONTROL) || isHeld(GLFW_KEY_RIGHT_CONTROL) ||
           isHeld(GLFW_KEY_LEFT_SUPER) || isHeld(GLFW_KEY_RIGHT_SUPER);
}

bool Window::isShiftHeld() const {
    return isHeld(GLFW_KEY_LEFT_SHIFT) || isHeld(GLFW_KEY_RIGHT_SHIFT);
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

const char* Window::clipboard() const {
    return glfwGetClipboardString(window_);
}

void Window::setClipboard(const char* text) {
    glfwSetClipboardString(window_, text);
}

void Window::queue(GLFWwindow* handle, Queued event) {
    static_cast<Window*>(glfwGetWindowUserPointer(handle))->queued_.push_back(std::move(event));
}

void Window::listen() {
    glfwSetWindowUserPointer(window_, this);
    glfwSetScrollCallback(window_, [](GLFWwindow* handle, double, double notches) {
        queue(handle, {[=](Window& window) { window.events_.wheel += notches; }});
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* handle, int button, int action, int) {
        if (button <= GLFW_MOUSE_BUTTON_MIDDLE) {
            queue(handle, {[=](Window& window) {
                               window.events_.buttons.at(static_cast<std::size_t>(button)) =
                                   action == GLFW_PRESS;
                           },
                           true});
        }
    });
    glfwSetCursorPosCallback(window_, [](GLFWwindow* handle, double x, double y) {
        queue(handle, {[=](Window& window) {
                  Events& events = window.events_;
                  const DVec2 last =
                      std::exchange(events.pointer, DVec2(x, y) * window.pixelsPerPoint_);
                  events.path.push_back(events.pointer);
                  events.drag +=
                      events.buttons != std::array<bool, 3>{} ? events.pointer - last : DVec2(0);
              }});
    });
    glfwSetDropCallback(window_, [](GLFWwindow* handle, int count, const char** paths) {
        queue(handle, {[all = std::vector<std::string>(paths, paths + count)](Window& window) {
                           window.events_.droppedPaths = all;
                       },
                       true});
    });
    glfwSetWindowCloseCallback(window_, [](GLFWwindow* handle) {
        queue(handle, {[](Window& window) { window.events_.closeRequested = true; }, true});
    });
    const auto redraw = [](GLFWwindow* handle, auto...) { queue(handle, {[](Window&) {}}); };
    glfwSetFramebufferSizeCallback(window_, redraw);
    glfwSetWindowContentScaleCallback(window_, redraw);
    glfwSetWindowIconifyCallback(window_, redraw);
    glfwSetWindowRefreshCallback(window_, redraw);
}

void Window::listenToKeys() {
    glfwSetCharCallback(window_, [](GLFWwindow* handle, unsigned character) {
        queue(handle,
              {[=](Window& window) { window.events_.text += static_cast<char32_t>(character); }});
    });
    glfwSetKeyCallback(
        window_, [](GLFWwindow* handle, int key, int scancode, int action, int mods) {
            const char* name = glfwGetKeyName(key, scancode);
            const KeyPress press{key, name != nullptr && std::strlen(name) == 1 ? name[0] : '\0',
                                 (mods & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0,
                                 (mods & GLFW_MOD_SHIFT) != 0, action == GLFW_REPEAT};
            const auto apply = [=](Window& window) {
                if (action == GLFW_RELEASE) {
                    window.held_.erase(key);
                } else {
                    window.held_.try_emplace(key, press.control);
                    window.events_.keys.push_back(press);
                }
            };
            // Plain typing needs no frame for each letter.
            const bool isTyping = (key < GLFW_KEY_ESCAPE && !press.control) ||
                                  key == GLFW_KEY_LEFT_SHIFT || key == GLFW_KEY_RIGHT_SHIFT;
            queue(handle, {apply, !isTyping && !press.isRepeat});
        });
}

DVec2 Window::pixelsPerPoint() const {
    IVec2 points(0);
    glfwGetWindowSize(window_, &points.x, &points.y);
    return DVec2(size()) / DVec2(glm::max(points, 1));
}

} // namespace talus::examples
