#pragma once

#include "common/opengl/functions.h"
#include "common/validation_log.h"

namespace talus::examples::gl {

struct ContextDesc {
    /// Makes a debug context, whose messages arrive during the call that causes them.
    /// Notifications are left out. It must outlive the context.
    ValidationLog* validation = nullptr;

    /// The least that will do: a driver may give a later one, and Mesa does.
    IVec2 version{4, 5};

    /// OpenGL ES, in place of the core profile.
    bool embedded = false;
};

/// An OpenGL context with no window, through EGL: on a GPU if there is one, or else in software.
class Context : public Functions {
public:
    /// Makes it current. Throws a Failure that says what is missing: EGL, a driver or the version.
    explicit Context(const ContextDesc& desc = {});
    ~Context();
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    void makeCurrent() const;

    /// Leaves this thread with no current context.
    void release() const;

    std::string deviceName() const;
    bool isSoftware() const;

    /// What a Talus renderer borrows from this context.
    opengl::RendererDesc rendererDesc() const;

private:
    class Egl;
    std::unique_ptr<Egl> egl_;
};

/// Opens a context for as long as `work` runs. With `validate`, any debug message is printed and
/// then thrown as a Failure.
void withContext(bool validate, const std::function<void(const Context&)>& work);

} // namespace talus::examples::gl
