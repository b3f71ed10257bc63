talus_add_test(talus_core_tests
    ../support/allocations.cpp
    bake_map_test.cpp
    bake_test.cpp
    changes_test.cpp
    collider_test.cpp
    foliage_planner_test.cpp
    foliage_test.cpp
    ground_test.cpp
    height_map_test.cpp
    heights_in_test.cpp
    layers_test.cpp
    lod_test.cpp
    map_edit_test.cpp
    mesh_query_test.cpp
    mesh_test.cpp
    packed_test.cpp
    paint_edit_test.cpp
    paint_test.cpp
    planner_test.cpp
    ray_test.cpp
    road_test.cpp
    sculpt_test.cpp
    sphere_cast_test.cpp
    streaming_test.cpp)

# Apart, so that a second compiler and ThreadSanitizer need build no more than these.
talus_add_test(talus_edit_tests
    edit_sequence_test.cpp
    edit_test.cpp
    foliage_edit_test.cpp
    streaming_threads_test.cpp)
find_package(Threads REQUIRED)
target_link_libraries(talus_edit_tests PRIVATE Threads::Threads)
# The edits that it pins must be the same everywhere.
talus_keep_maths_exact(talus_edit_tests)
