talus_add_executable(talus_rock_blend main.cpp rocks.cpp)
set_target_properties(talus_rock_blend PROPERTIES OUTPUT_NAME talus-rock-blend)
talus_embed_shaders(talus_rock_blend ground.frag rock.frag rock.vert)
target_link_libraries(talus_rock_blend PRIVATE talus_program talus_sample)
