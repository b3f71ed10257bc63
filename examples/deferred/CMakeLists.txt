# The tests ask it where things are.
talus_add_program_library(talus_deferred_world world.cpp)
target_link_libraries(talus_deferred_world PUBLIC talus_vulkan_host talus_sample)

talus_add_executable(talus_deferred
    boulders.cpp
    crater.cpp
    engine.cpp
    main.cpp
    screen_passes.cpp
    targets.cpp)
set_target_properties(talus_deferred PROPERTIES OUTPUT_NAME talus-deferred)
talus_embed_shaders(talus_deferred
    antialias.frag boulder.frag boulder.vert crater.comp ground.frag light.frag screen.vert sky.frag)
target_link_libraries(talus_deferred PRIVATE talus_deferred_world talus_program)
