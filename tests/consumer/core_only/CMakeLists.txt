# A dedicated server: it has no graphics API and no image library.
cmake_minimum_required(VERSION 3.22)
project(TalusCoreOnly LANGUAGES CXX)

foreach(other_major IN ITEMS 0.9 2)
    find_package(Talus ${other_major} QUIET)
    if(Talus_FOUND)
        message(FATAL_ERROR "Talus ${Talus_VERSION} was taken for ${other_major}")
    endif()
endforeach()

find_package(Talus 1 REQUIRED COMPONENTS core OPTIONAL_COMPONENTS vulkan)
if(Talus_vulkan_FOUND OR TARGET talus::vulkan OR TARGET talus::io)
    message(FATAL_ERROR "A component was loaded that is not wanted, or lacks its dependency")
endif()
if(NOT EXISTS ${Talus_SHADER_DIR}/talus/terrain.glsl)
    message(FATAL_ERROR "The shader includes are not in ${Talus_SHADER_DIR}")
endif()

add_executable(core_only main.cpp)
target_link_libraries(core_only PRIVATE talus::core)
# A host's own GLM settings must not change what it shares with the library.
target_compile_definitions(core_only PRIVATE
    GLM_FORCE_LEFT_HANDED GLM_FORCE_DEPTH_ZERO_TO_ONE GLM_FORCE_QUAT_DATA_WXYZ
    GLM_FORCE_INTRINSICS GLM_FORCE_DEFAULT_ALIGNED_GENTYPES)
