find_package(CLI11 2.1 CONFIG REQUIRED)

# What the programs share: their flags, their input and their look.
talus_add_program_library(talus_program
    command_line.cpp
    compositor.cpp
    compositor_constants.cpp
    input.cpp
    numbers.cpp
    paths.cpp
    picture_file.cpp
    scenery.cpp
    sunlit.cpp
    tile_paint.cpp
    values.cpp
    view_options.cpp)
talus_embed_shaders(talus_program compositor.vert compositor.frag sunlit.frag)
set_source_files_properties(command_line.cpp PROPERTIES
    COMPILE_DEFINITIONS TALUS_VERSION="${PROJECT_VERSION}")
target_link_libraries(talus_program PUBLIC talus_vulkan_host talus::io PRIVATE talus_sample CLI11::CLI11)
