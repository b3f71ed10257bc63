include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

build_host(minimal ${SOURCE}/examples/minimal)
execute_process(COMMAND ${WORK}/minimal/bin/minimal WORKING_DIRECTORY ${WORK}/minimal
    RESULT_VARIABLE status ERROR_VARIABLE complaint)

if(status EQUAL 0)
    run(${SHOWS_GROUND} ${WORK}/minimal/terrain.png)
elseif(complaint MATCHES "no (working )?Vulkan (driver|device)" AND NOT "$ENV{TALUS_REQUIRE_GPU}" STREQUAL "1")
    message("Skipped: ${complaint}")
else()
    message(FATAL_ERROR "minimal ended with ${status}: ${complaint}")
endif()
