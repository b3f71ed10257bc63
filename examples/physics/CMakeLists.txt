find_package(Bullet QUIET)
if(NOT BULLET_FOUND)
    message(STATUS "talus-physics is skipped: it needs Bullet (libbullet-dev)")
    return()
endif()

# The simulation, apart from any picture.
talus_add_program_library(talus_ball_game ball_game.cpp bowl.cpp bullet_terrain.cpp)
target_include_directories(talus_ball_game PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_include_directories(talus_ball_game SYSTEM PUBLIC ${BULLET_INCLUDE_DIRS})
target_link_libraries(talus_ball_game PUBLIC talus::core ${BULLET_LIBRARIES})

talus_add_executable(talus_physics main.cpp picture.cpp)
set_target_properties(talus_physics PROPERTIES OUTPUT_NAME talus-physics)
target_link_libraries(talus_physics PRIVATE talus_ball_game talus_program talus_sample)
