include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

build_host(version_1 ${CMAKE_CURRENT_LIST_DIR}/version_1 -DGLSLANG=${GLSLANG})
run(${CMAKE_COMMAND} -E chdir ${WORK}/version_1 ${WORK}/version_1/bin/version_1)
