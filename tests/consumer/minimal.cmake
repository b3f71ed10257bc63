include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

build_host(minimal ${SOURCE}/examples/minimal)
run_drawing_host(minimal)
if(NOT skipped)
    run(${SHOWS_GROUND} ${WORK}/minimal/terrain.png)
endif()
