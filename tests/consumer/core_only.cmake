include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

build_host(core_only ${CMAKE_CURRENT_LIST_DIR}/core_only
    -DCMAKE_DISABLE_FIND_PACKAGE_TIFF=ON
    -DCMAKE_DISABLE_FIND_PACKAGE_PNG=ON -DCMAKE_DISABLE_FIND_PACKAGE_Vulkan=ON)
run(${WORK}/core_only/bin/core_only)
