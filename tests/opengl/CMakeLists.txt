# What is OpenGL's own. All else that is drawn is in the conformance suite.
talus_add_test(talus_opengl_tests
    driver_test.cpp
    pass_test.cpp
    readback_test.cpp
    state_test.cpp)
target_link_libraries(talus_opengl_tests PRIVATE talus_opengl_host)
