# The maps and the rays on which Talus is compared with other libraries, here and in the benchmark.
talus_add_program_library(talus_peer_input elevation.cpp ray_sets.cpp)
target_include_directories(talus_peer_input PUBLIC .. ${PROJECT_SOURCE_DIR}/examples)
target_compile_definitions(talus_peer_input PRIVATE TALUS_TEST_DATA="${TALUS_TEST_DATA}")
target_link_libraries(talus_peer_input PUBLIC talus::core PRIVATE talus::io)

find_package(embree 3 CONFIG QUIET)
if(NOT embree_FOUND)
    message(STATUS "The comparisons with Embree are skipped: they need Embree 3 (libembree-dev)")
    return()
endif()

talus_add_program_library(talus_embree_scene embree_scene.cpp)
target_link_libraries(talus_embree_scene PUBLIC talus_peer_input embree)

talus_add_test(talus_peer_tests embree_test.cpp exact_hit.cpp)
target_link_libraries(talus_peer_tests PRIVATE talus_embree_scene)
