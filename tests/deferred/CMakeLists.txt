if(NOT TARGET talus_program_fixture)
    return()
endif()

talus_add_test(talus_deferred_tests deferred_test.cpp)
target_link_libraries(talus_deferred_tests PRIVATE talus_program_fixture talus_deferred_world talus::io)
target_compile_definitions(talus_deferred_tests
    PRIVATE TALUS_DEFERRED="$<TARGET_FILE:talus_deferred>")
add_dependencies(talus_deferred_tests talus_deferred)
