# An engine with every habit that could upset a library. It is for GCC and Clang.
cmake_minimum_required(VERSION 3.22)
project(TalusHostile LANGUAGES CXX)

find_package(Talus 1 REQUIRED COMPONENTS io vulkan)
find_path(VMA_FOLDER vk_mem_alloc.h REQUIRED)
find_path(STB_FOLDER stb_image.h PATH_SUFFIXES stb REQUIRED)

set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
# Without inlining, each function that the host shares with Talus is there for the linker to mix up.
add_compile_options(-O0 -fno-exceptions -fno-rtti)
link_libraries(talus::io talus::vulkan)

include(habits.cmake)
get_target_property(installed_headers talus::core INTERFACE_INCLUDE_DIRECTORIES)

add_executable(hostile gpu.cpp main.cpp stb.cpp vma.cpp)
give_hostile_habits(hostile ${installed_headers})
target_include_directories(hostile SYSTEM PRIVATE ${VMA_FOLDER} ${STB_FOLDER})
target_link_libraries(hostile PRIVATE ${CMAKE_DL_LIBS})

# Makes a target that only compiles `text`. It is built when it is asked for.
function(add_snippet name text)
    file(CONFIGURE OUTPUT ${name}.cpp CONTENT "${text}\n")
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    target_compile_definitions(${name} PRIVATE ${ARGN})
endfunction()

add_snippet(harmless_macros [[
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#include "talus_headers.h"]]
    GLM_FORCE_EXPLICIT_CTOR GLM_FORCE_INLINE GLM_FORCE_PRECISION_LOWP_FLOAT GLM_FORCE_PURE
    GLM_FORCE_SINGLE_ONLY GLM_FORCE_UNRESTRICTED_GENTYPE GLM_FORCE_XYZW_ONLY)

set(one_header "#include <talus/vectors.h>")
add_snippet(ctor_init ${one_header} GLM_FORCE_CTOR_INIT)
add_snippet(size_t_length ${one_header} GLM_FORCE_SIZE_T_LENGTH)
add_snippet(swizzle ${one_header} GLM_FORCE_SWIZZLE GLM_FORCE_INTRINSICS)
add_snippet(late_packing "${one_header}\n#pragma pack(4)\n#include <talus/space.h>")
