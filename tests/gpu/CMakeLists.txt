talus_add_test(talus_gpu_tests
    driver_test.cpp
    edit_test.cpp
    geometry_test.cpp
    gpu_test.cpp
    host_test.cpp
    mesh_test.cpp
    pass_test.cpp
    readback_test.cpp
    shader_functions_test.cpp
    shadow_test.cpp
    spaces_test.cpp
    surface_test.cpp
    targets_test.cpp
    watched_driver.cpp)
talus_embed_shaders(talus_gpu_tests finish.frag gbuffer.frag make_maps.comp probe.comp slopes.frag
    sunlight.frag)
target_link_libraries(talus_gpu_tests PRIVATE talus_vulkan_host)

# Fresh memory is zeros on a software driver. This makes glibc fill it with NaNs, as a GPU may.
set_tests_properties(talus_gpu_tests PROPERTIES ENVIRONMENT MALLOC_PERTURB_=128)

# The same sources must serve OpenGL, as SPIR-V and as plain GLSL 4.50.
foreach(stage terrain.vert terrain.frag mesh.vert depth.frag)
    add_test(NAME talus_${stage}_compiles_for_opengl
        COMMAND ${CMAKE_COMMAND} -DGLSLANG=${TALUS_GLSLANG} -DSTAGE=${stage}
            -DSHADERS=${PROJECT_SOURCE_DIR}/shaders -P ${CMAKE_CURRENT_SOURCE_DIR}/opengl.cmake)
endforeach()
