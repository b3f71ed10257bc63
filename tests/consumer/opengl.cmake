include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

build_host(opengl ${SOURCE}/examples/opengl -DCMAKE_DISABLE_FIND_PACKAGE_Vulkan=ON)

set(picture ${WORK}/opengl/terrain.png)
find_program(xvfb_run xvfb-run)
set(status 1)
set(complaint "there is no display, since xvfb-run is not installed")
if(xvfb_run)
    execute_process(RESULT_VARIABLE status ERROR_VARIABLE complaint OUTPUT_VARIABLE complaint
        COMMAND ${xvfb_run} --auto-servernum "--server-args=-screen 0 1024x600x24 -nolisten tcp"
            ${CMAKE_COMMAND} -E env --unset=WAYLAND_DISPLAY ${WORK}/opengl/bin/opengl ${picture})
endif()

if(status EQUAL 0)
    run(${SHOWS_GROUND} ${picture})
elseif(complaint MATCHES "there is no (display|OpenGL)"
        AND NOT "$ENV{TALUS_REQUIRE_GPU}" STREQUAL "1")
    message("Skipped: ${complaint}")
else()
    message(FATAL_ERROR "opengl ended with ${status}: ${complaint}")
endif()
