# The programs are tested from outside, as processes, which these tests start the POSIX way.
if(NOT TARGET talus_cli OR NOT UNIX)
    return()
endif()

talus_add_program_library(talus_program_fixture process.cpp program_test.cpp)
target_include_directories(talus_program_fixture PUBLIC ..)
target_link_libraries(talus_program_fixture PUBLIC GTest::gmock PRIVATE talus_host)

talus_add_test(talus_cli_tests convert_test.cpp info_query_test.cpp render_test.cpp usage_test.cpp
    mesh_input_test.cpp raycast_test.cpp validation_test.cpp)
target_link_libraries(talus_cli_tests PRIVATE talus_program_fixture talus_host talus::io)
target_compile_definitions(talus_cli_tests PRIVATE TALUS_PROGRAM="$<TARGET_FILE:talus_cli>")
add_dependencies(talus_cli_tests talus_cli)

talus_add_test(talus_rock_blend_tests rock_blend_test.cpp)
target_link_libraries(talus_rock_blend_tests PRIVATE talus_program_fixture talus_host talus::io)
target_compile_definitions(talus_rock_blend_tests
    PRIVATE TALUS_ROCK_BLEND="$<TARGET_FILE:talus_rock_blend>")
add_dependencies(talus_rock_blend_tests talus_rock_blend)
