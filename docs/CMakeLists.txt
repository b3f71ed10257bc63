# The target talus_reference writes html/index.html into this folder of the build. It is not part of
# `all`.

find_program(TALUS_DOXYGEN doxygen)
if(NOT TALUS_DOXYGEN)
    add_custom_target(talus_reference
        COMMAND ${CMAKE_COMMAND} -E echo "The reference needs Doxygen. Install it, and run CMake again."
        COMMAND ${CMAKE_COMMAND} -E false
        VERBATIM)
    return()
endif()

configure_file(reference/Doxyfile.in Doxyfile @ONLY)
add_custom_target(talus_reference
    COMMAND ${CMAKE_COMMAND} -E rm -rf input html
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/reference/input.cmake
    COMMAND ${TALUS_DOXYGEN} Doxyfile
    COMMENT "Writing ${CMAKE_CURRENT_BINARY_DIR}/html/index.html"
    VERBATIM)
