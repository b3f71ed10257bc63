talus_add_test(talus_core_tests
    ../support/allocations.cpp
    ground_test.cpp
    height_map_test.cpp
    layers_test.cpp
    lod_test.cpp
    paint_test.cpp
    planner_test.cpp)
