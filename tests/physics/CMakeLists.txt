if(NOT TARGET talus_ball_game)
    return()
endif()

talus_add_test(talus_physics_tests bullet_test.cpp)
target_link_libraries(talus_physics_tests PRIVATE talus_ball_game)

if(TARGET talus_program_fixture)
    target_sources(talus_physics_tests PRIVATE program_test.cpp)
    target_link_libraries(talus_physics_tests PRIVATE talus_program_fixture talus::io)
    target_compile_definitions(talus_physics_tests
        PRIVATE TALUS_PHYSICS="$<TARGET_FILE:talus_physics>")
    add_dependencies(talus_physics_tests talus_physics)
endif()
