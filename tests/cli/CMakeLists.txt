if(NOT TARGET talus_program_fixture)
    return()
endif()

talus_add_test(talus_cli_tests
    console_test.cpp
    convert_grid_test.cpp
    convert_test.cpp
    info_query_test.cpp
    mesh_input_test.cpp
    raycast_test.cpp
    render_files_test.cpp
    render_test.cpp
    scatter_test.cpp
    tile_input_test.cpp
    usage_test.cpp
    validation_test.cpp
    world_render_test.cpp
    world_test.cpp)
target_link_libraries(talus_cli_tests PRIVATE talus_program_fixture talus_vulkan_host talus::io)
target_compile_definitions(talus_cli_tests PRIVATE TALUS_PROGRAM="$<TARGET_FILE:talus_cli>")
add_dependencies(talus_cli_tests talus_cli)
if(TARGET talus_opengl_host)
    target_sources(talus_cli_tests PRIVATE backends_test.cpp)
    target_compile_definitions(talus_cli_tests PRIVATE TALUS_HAS_OPENGL)
    target_link_libraries(talus_cli_tests PRIVATE talus_opengl_host)
endif()
