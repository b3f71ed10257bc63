// Stands in for opengl_studio.cpp where that backend is not built.

#include "cli/studio.h"
#include "common/failure.h"

namespace talus::examples {

void withOpenGlStudio(const StudioDesc& /*desc*/, const std::function<void(Studio&)>& /*work*/) {
    throw Failure("this talus was built without OpenGL: TALUS_BUILD_OPENGL was off");
}

} // namespace talus::examples
