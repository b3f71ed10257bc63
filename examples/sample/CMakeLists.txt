add_library(talus_sample STATIC
    boulder.cpp
    built_in_layers.cpp
    cave.cpp
    drainage.cpp
    erosion.cpp
    generated_heights.cpp
    generated_world.cpp
    grid.cpp
    ground_cover.cpp
    herbs.cpp
    highlands.cpp
    landscape.cpp
    materials.cpp
    mountains.cpp
    noise.cpp
    route.cpp
    sample.cpp
    shape.cpp
    sketch.cpp
    surface_net.cpp
    texture.cpp
    trees.cpp
    vegetation.cpp
    viewpoints.cpp)
talus_set_warnings(talus_sample)
talus_precompile_headers(talus_sample) # Its own, as its flags differ from the programs'.
target_include_directories(talus_sample PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(talus_sample PUBLIC talus::core)
if(NOT MSVC)
    # Without these, each clamp and square root in the loops over millions of samples is a branch.
    target_compile_options(talus_sample PRIVATE -fno-math-errno -fno-trapping-math)
endif()
