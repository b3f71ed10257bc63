# Compiles each installed header with nothing before it, and twice over.
cmake_minimum_required(VERSION 3.22)
project(TalusHeadersAlone LANGUAGES CXX)

find_package(Talus REQUIRED)

get_target_property(folders talus::core INTERFACE_INCLUDE_DIRECTORIES)
list(GET folders 0 folder)
file(GLOB_RECURSE headers RELATIVE ${folder} ${folder}/talus/*.h)
if(NOT "talus/talus.h" IN_LIST headers)
    message(FATAL_ERROR "The headers are not in ${folder}")
endif()

add_library(headers_alone OBJECT)
target_link_libraries(headers_alone PRIVATE talus::core $<TARGET_NAME_IF_EXISTS:talus::vulkan>)
foreach(header IN LISTS headers)
    string(MAKE_C_IDENTIFIER ${header} name)
    file(CONFIGURE OUTPUT ${name}.cpp CONTENT "#include <${header}>\n#include <${header}>\n")
    target_sources(headers_alone PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
endforeach()
