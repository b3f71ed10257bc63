include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

build_host(headers_alone ${CMAKE_CURRENT_LIST_DIR}/headers_alone)
