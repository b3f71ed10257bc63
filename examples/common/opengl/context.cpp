#include "common/opengl/context.h"

#include "common/failure.h"
#include "common/shared_library.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <vector>

namespace talus::examples::gl {
namespace {

#ifdef _WIN32
constexpr const char* eglName = "libEGL.dll";
#else
constexpr const char* eglName = "libEGL.so.1";
#endif

constexpr const char* advice = ". On Debian and Ubuntu, install libegl1 and libgl1-mesa-dri";

PFNEGLGETPROCADDRESSPROC openEgl() {
    const AnyFunction entryPoint = findInLibrary(eglName, "eglGetProcAddress");
    if (entryPoint == nullptr) {
        throw Failure(std::string("no EGL library was found, and OpenGL with no window needs one") +
                      advice);
    }
    return reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(entryPoint);
}

bool lists(const char* extensions, std::string_view name) {
    return extensions != nullptr && std::string_view(extensions).find(name) != std::string::npos;
}

std::vector<EGLint> attributesFor(const ContextDesc& desc) {
    std::vector<EGLint> attributes{EGL_CONTEXT_MAJOR_VERSION, desc.version.x,
                                   EGL_CONTEXT_MINOR_VERSION, desc.version.y};
    if (desc.validation != nullptr) {
        attributes.insert(attributes.end(), {EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE});
    }
    attributes.push_back(EGL_NONE); // The profile is core by default.
    return attributes;
}

void APIENTRY addToLog(GLenum /*source*/, GLenum /*type*/, GLuint /*id*/, GLenum /*severity*/,
                       GLsizei /*length*/, const GLchar* message, const void* log) {
    static_cast<ValidationLog*>(const_cast<void*>(log))->add(message);
}

} // namespace

struct EglFunctions {
    const PFNEGLGETPROCADDRESSPROC getProcAddress = openEgl();

#define TALUS_FIND(Type, name) const Type name = reinterpret_cast<Type>(getProcAddress(#name))
    TALUS_FIND(PFNEGLBINDAPIPROC, eglBindAPI);
    TALUS_FIND(PFNEGLCREATECONTEXTPROC, eglCreateContext);
    TALUS_FIND(PFNEGLDESTROYCONTEXTPROC, eglDestroyContext);
    TALUS_FIND(PFNEGLGETCURRENTCONTEXTPROC, eglGetCurrentContext);
    TALUS_FIND(PFNEGLGETPLATFORMDISPLAYEXTPROC, eglGetPlatformDisplayEXT);
    TALUS_FIND(PFNEGLINITIALIZEPROC, eglInitialize);
    TALUS_FIND(PFNEGLMAKECURRENTPROC, eglMakeCurrent);
    TALUS_FIND(PFNEGLQUERYDEVICESEXTPROC, eglQueryDevicesEXT);
    TALUS_FIND(PFNEGLQUERYDEVICESTRINGEXTPROC, eglQueryDeviceStringEXT);
    TALUS_FIND(PFNEGLQUERYSTRINGPROC, eglQueryString);
#undef TALUS_FIND
};

/// Displays are never terminated: all of a process's contexts on a device share one.
class Context::Egl : public EglFunctions {
public:
    explicit Egl(const ContextDesc& desc);
    ~Egl();
    Egl(const Egl&) = delete;
    Egl& operator=(const Egl&) = delete;

    bool makeCurrent() const { return eglMakeCurrent(display_, nullptr, nullptr, context_); }
    void release() const { eglMakeCurrent(display_, nullptr, nullptr, EGL_NO_CONTEXT); }

private:
    /// The best first.
    std::vector<EGLDisplay> findDisplays() const;

    EGLDisplay display_ = EGL_NO_DISPLAY;
    EGLContext context_ = EGL_NO_CONTEXT;
};

Context::Egl::Egl(const ContextDesc& desc) {
    bool hasDriver = false;
    for (EGLDisplay display : findDisplays()) {
        if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) {
            continue;
        }
        hasDriver = true;
        eglBindAPI(desc.embedded ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
        context_ = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
                                    attributesFor(desc).data());
        if (context_ != EGL_NO_CONTEXT) {
            display_ = display;
            return;
        }
    }
    if (!hasDriver) {
        throw Failure(std::string("no OpenGL driver was found that works with no window") + advice);
    }
    throw Failure(std::string("no driver here has OpenGL ") + (desc.embedded ? "ES " : "") +
                  std::to_string(desc.version.x) + '.' + std::to_string(desc.version.y));
}

Context::Egl::~Egl() {
    if (eglGetCurrentContext() == context_) {
        release();
    }
    eglDestroyContext(display_, context_);
}

std::vector<EGLDisplay> Context::Egl::findDisplays() const {
    // Before EGL 1.5 a library need not give out its core functions.
    const char* extensions =
        eglQueryString != nullptr ? eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS) : nullptr;
    std::vector<EGLDisplay> displays;
    if (lists(extensions, "EGL_EXT_platform_device")) {
        std::array<EGLDeviceEXT, 32> devices{};
        EGLint count = 0;
        eglQueryDevicesEXT(static_cast<EGLint>(devices.size()), devices.data(), &count);
        for (EGLDeviceEXT device : std::span(devices).first(static_cast<std::size_t>(count))) {
            if (!lists(eglQueryDeviceStringEXT(device, EGL_EXTENSIONS), "MESA_device_software")) {
                displays.push_back(
                    eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
            }
        }
    }
    if (lists(extensions, "EGL_MESA_platform_surfaceless")) {
        displays.push_back(
            eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    }
    return displays;
}

Context::Context(const ContextDesc& desc) : egl_(std::make_unique<Egl>(desc)) {
    makeCurrent();
    load(egl_->getProcAddress);
    if (desc.validation != nullptr) {
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageCallback(addToLog, desc.validation);
        // Those of low severity are off at first. Notifications only say where buffers lie.
        glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_TRUE);
        glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DEBUG_SEVERITY_NOTIFICATION, 0,
                              nullptr, GL_FALSE);
        // NVIDIA's driver has a hint for every transfer through a pixel buffer.
        if (std::string_view(reinterpret_cast<const char*>(glGetString(GL_VENDOR)))
                .starts_with("NVIDIA")) {
            glDebugMessageControl(GL_DONT_CARE, GL_DEBUG_TYPE_PERFORMANCE, GL_DONT_CARE, 0, nullptr,
                                  GL_FALSE);
        }
    }
}

Context::~Context() = default;

void Context::makeCurrent() const {
    if (!egl_->makeCurrent()) {
        throw Failure("cannot make the OpenGL context current");
    }
}

void Context::release() const {
    egl_->release();
}

std::string Context::deviceName() const {
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

bool Context::isSoftware() const {
    return deviceName().starts_with("llvmpipe");
}

opengl::RendererDesc Context::rendererDesc() const {
    opengl::RendererDesc desc{.getProcAddress = egl_->getProcAddress};
    if (isSoftware()) {
        desc.anisotropy = 1; // It has that kind of filtering too, but is far too slow at it.
    }
    return desc;
}

void withContext(bool validate, const std::function<void(const Context&)>& work) {
    ValidationLog log;
    work(Context({.validation = validate ? &log : nullptr}));
    log.requireSilence();
}

} // namespace talus::examples::gl
