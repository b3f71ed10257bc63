talus_add_test(talus_sample_tests
    built_in_layers_test.cpp
    cave_test.cpp
    drainage_test.cpp
    generated_world_test.cpp
    materials_test.cpp
    sample_test.cpp
    shapes_test.cpp)
target_link_libraries(talus_sample_tests PRIVATE talus_sample)
