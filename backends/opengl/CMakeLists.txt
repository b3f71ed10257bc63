talus_add_library(opengl
    src/context.cpp
    src/glsl.cpp
    src/programs.cpp
    src/readback.cpp
    src/renderer.cpp
    src/resources.cpp
    src/state.cpp)
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/shaders
    ${PROJECT_SOURCE_DIR}/shaders/*.vert ${PROJECT_SOURCE_DIR}/shaders/*.frag
    ${PROJECT_SOURCE_DIR}/shaders/*.glsl)
talus_embed_glsl(talus_opengl own_shaders ${PROJECT_SOURCE_DIR}/shaders ${shaders})
target_include_directories(talus_opengl PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(talus_opengl
    PUBLIC talus::core
    PRIVATE $<BUILD_INTERFACE:talus_opengl_headers>)
