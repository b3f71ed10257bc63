talus_add_executable(talus_cli
    convert.cpp
    convert_grid.cpp
    convert_model.cpp
    convert_tag.cpp
    convert_world.cpp
    file_backup.cpp
    info.cpp
    json.cpp
    main.cpp
    number_lines.cpp
    photograph.cpp
    query.cpp
    raycast.cpp
    render.cpp
    render_files.cpp
    scatter.cpp
    tile_feed.cpp
    vulkan_studio.cpp)
add_executable(talus::cli ALIAS talus_cli)
set_target_properties(talus_cli PROPERTIES OUTPUT_NAME talus EXPORT_NAME cli)
target_link_libraries(talus_cli PRIVATE talus_program)
if(TARGET talus_opengl_host)
    target_sources(talus_cli PRIVATE opengl_studio.cpp)
    target_link_libraries(talus_cli PRIVATE talus_opengl_host)
    talus_embed_glsl(talus_cli program_shaders ${PROJECT_SOURCE_DIR}/examples/program
        compositor.frag compositor.vert compositor_constants.glsl daylight.glsl sky.glsl
        sunlit.frag ../common/shadows.glsl)
else()
    target_sources(talus_cli PRIVATE absent_opengl.cpp)
endif()
if(TALUS_INSTALL)
    install(TARGETS talus_cli EXPORT talus-cli)
endif()
