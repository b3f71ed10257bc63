#include "common/opengl/functions.h"

#include "common/failure.h"

namespace talus::examples::gl {

void Functions::load(const std::function<opengl::Function(const char*)>& getProcAddress) {
    const auto find = [&](const char* name) {
        const opengl::Function function = getProcAddress(name);
        if (function == nullptr) {
            throw Failure(std::string("the OpenGL driver lacks ") + name);
        }
        return function;
    };
#define TALUS_LOAD(name) name = reinterpret_cast<decltype(name)>(find(#name));
    TALUS_HOST_GL_FUNCTIONS(TALUS_LOAD)
#undef TALUS_LOAD
}

GLint Functions::integer(GLenum name) const {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

} // namespace talus::examples::gl
