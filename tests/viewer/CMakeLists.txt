if(NOT TARGET talus_viewer OR NOT TARGET talus_program_fixture)
    return()
endif()

talus_add_test(talus_viewer_tests
    files_test.cpp navigator_test.cpp streaming_test.cpp tools_test.cpp window_test.cpp)
target_link_libraries(talus_viewer_tests PRIVATE talus_program_fixture talus_viewer_logic)
target_compile_definitions(talus_viewer_tests PRIVATE
    TALUS_VIEWER="$<TARGET_FILE:talus_viewer>" TALUS_PROGRAM="$<TARGET_FILE:talus_cli>")
add_dependencies(talus_viewer_tests talus_cli talus_viewer)
