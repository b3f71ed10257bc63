# Holds the README and the manual to the code.

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)

add_test(NAME manual_links
    COMMAND ${CMAKE_COMMAND} "-DPAGES=${pages}" -P ${CMAKE_CURRENT_SOURCE_DIR}/links.cmake)
add_test(NAME manual_diagram
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/diagram.cmake)

if(NOT (TALUS_BUILD_IO AND TALUS_BUILD_VULKAN AND TALUS_BUILD_OPENGL))
    message(STATUS "The manual's listings are not compiled: they need all four libraries")
    return()
endif()

include(listings.cmake)
talus_extract_listings(sources shaders ${pages})

# The first program is run as well.
set(dig ${CMAKE_CURRENT_BINARY_DIR}/getting-started_1.cpp)
list(REMOVE_ITEM sources ${dig})
add_executable(talus_manual_dig ${dig})
talus_set_warnings(talus_manual_dig)
target_link_libraries(talus_manual_dig PRIVATE talus::io)
add_test(NAME manual_first_program COMMAND talus_manual_dig ${CMAKE_CURRENT_SOURCE_DIR}/plain.asc)
set_tests_properties(manual_first_program PROPERTIES
    PASS_REGULAR_EXPRESSION "The ground went from 12 m to 9 m")

add_library(talus_manual OBJECT ${sources})
talus_set_warnings(talus_manual)
talus_embed_shaders(talus_manual ${shaders})
target_include_directories(talus_manual PRIVATE . ..)
target_link_libraries(talus_manual PRIVATE talus::io talus::vulkan talus::opengl talus_host)
# A listing may make what it does not go on to use, and may make one of its surroundings itself.
target_compile_options(talus_manual PRIVATE
    "$<IF:$<CXX_COMPILER_ID:MSVC>,/wd4189;/wd4459,-O0;-Wno-shadow;-Wno-unused-variable;-Wno-unused-but-set-variable>")
