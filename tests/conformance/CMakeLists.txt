# What every backend must do. docs/backends.md tells how to run it on another.

# A library of test code, which sees the tests' headers and the examples'.
function(talus_add_test_library name kind)
    add_library(${name} ${kind} ${ARGN})
    talus_set_warnings(${name})
    talus_set_test_flags(${name})
    talus_reuse_headers(${name} talus_test_headers)
endfunction()

talus_add_test_library(talus_conformance_fixture STATIC conformance.cpp)
target_include_directories(talus_conformance_fixture PUBLIC ..)
target_link_libraries(talus_conformance_fixture PUBLIC talus_host)

# As objects, since nothing calls a test and a linker would leave it in its archive.
talus_add_test_library(talus_conformance OBJECT
    edit_test.cpp
    foliage_test.cpp
    geometry_test.cpp
    host_test.cpp
    mesh_test.cpp
    packed_test.cpp
    readback_test.cpp
    shader_functions_test.cpp
    shadow_test.cpp
    spaces_test.cpp
    streaming_test.cpp
    surface_test.cpp
    view_test.cpp)
target_link_libraries(talus_conformance PUBLIC talus_conformance_fixture)
if(TALUS_BUILD_IO AND TARGET talus_stb)
    target_link_libraries(talus_conformance PUBLIC talus::io)
    set_source_files_properties(packed_test.cpp PROPERTIES COMPILE_DEFINITIONS TALUS_CAN_COMPRESS)
endif()

# Makes a program of the suite and the sources that follow, whose main calls runConformanceSuite.
# CTest runs it in two halves that take about as long.
function(talus_add_conformance_test name)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE talus_conformance)
    set(surfaces "Surfaces.*:Editing.*:Meshes.*:*/ShaderFunctions.*")
    add_test(NAME ${name}_surfaces COMMAND ${name} --gtest_brief=1 --gtest_filter=${surfaces})
    add_test(NAME ${name}_scenes COMMAND ${name} --gtest_brief=1 --gtest_filter=-${surfaces})
    # Fresh memory is zeros on a software driver. This makes glibc fill it with NaNs, as a GPU may.
    set_tests_properties(${name}_surfaces ${name}_scenes PROPERTIES ENVIRONMENT MALLOC_PERTURB_=128)
endfunction()

set(TALUS_CONFORMANCE_SHADER_DIR ${CMAKE_CURRENT_SOURCE_DIR})
add_subdirectory(adapters)
if(TALUS_CONFORMANCE_ADAPTER)
    add_subdirectory(${TALUS_CONFORMANCE_ADAPTER} adapter)
endif()
