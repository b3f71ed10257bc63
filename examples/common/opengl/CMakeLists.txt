talus_find_headers(talus_egl_headers EGL/egl.h)
if(NOT TARGET talus_egl_headers)
    message(FATAL_ERROR "The examples and tests need Khronos's EGL/egl.h (libegl-dev, or "
        "vcpkg's egl-registry). To build them without it, set TALUS_BUILD_OPENGL=OFF.")
endif()

# What an engine on OpenGL would bring: a context, targets and shadow maps.
talus_add_program_library(talus_opengl_host
    canvas.cpp
    context.cpp
    functions.cpp
    objects.cpp
    offscreen.cpp
    shadow_maps.cpp)
target_link_libraries(talus_opengl_host
    PUBLIC talus_host talus::opengl talus_opengl_headers
    PRIVATE talus_egl_headers)
