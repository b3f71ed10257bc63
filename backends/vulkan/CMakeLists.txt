talus_add_library(vulkan
    src/allocator.cpp
    src/descriptors.cpp
    src/device.cpp
    src/mapped_buffer.cpp
    src/pass_checks.cpp
    src/pipelines.cpp
    src/readback.cpp
    src/renderer.cpp
    src/resources.cpp
    src/spirv.cpp)
# It sets macros for the headers that it includes.
set_source_files_properties(src/allocator.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
talus_embed_shaders(talus_vulkan
    ${PROJECT_SOURCE_DIR}/shaders/depth.frag
    ${PROJECT_SOURCE_DIR}/shaders/mesh.vert
    ${PROJECT_SOURCE_DIR}/shaders/terrain.vert
    ${PROJECT_SOURCE_DIR}/shaders/terrain.frag)
target_include_directories(talus_vulkan PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_definitions(talus_vulkan PRIVATE VK_NO_PROTOTYPES)
target_link_libraries(talus_vulkan
    PUBLIC talus::core talus_vulkan_headers
    PRIVATE $<BUILD_INTERFACE:talus_vma>)
