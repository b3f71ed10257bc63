# What is Vulkan's own. All else that is drawn is in the conformance suite.
talus_add_test(talus_gpu_tests
    driver_test.cpp
    gpu_test.cpp
    pass_test.cpp
    readback_test.cpp
    targets_test.cpp
    watched_driver.cpp)
talus_embed_shaders(talus_gpu_tests gbuffer.frag make_maps.comp slopes.frag)
target_link_libraries(talus_gpu_tests PRIVATE talus_vulkan_host)

# Fresh memory is zeros on a software driver. This makes glibc fill it with NaNs, as a GPU may.
set_tests_properties(talus_gpu_tests PROPERTIES ENVIRONMENT MALLOC_PERTURB_=128)

# The same sources must serve OpenGL, as SPIR-V and as plain GLSL 4.50, and Direct3D and Metal.
find_program(TALUS_SPIRV_CROSS spirv-cross)
foreach(stage terrain.vert terrain.frag mesh.vert depth.frag)
    add_test(NAME talus_${stage}_compiles_for_opengl
        COMMAND ${CMAKE_COMMAND} -DGLSLANG=${TALUS_GLSLANG} -DSTAGE=${stage}
            -DSHADERS=${PROJECT_SOURCE_DIR}/shaders -P ${CMAKE_CURRENT_SOURCE_DIR}/opengl.cmake)
    add_test(NAME talus_${stage}_translates_to_hlsl_and_metal
        COMMAND ${CMAKE_COMMAND} -DGLSLANG=${TALUS_GLSLANG} -DSPIRV_CROSS=${TALUS_SPIRV_CROSS}
            -DSTAGE=${stage} -DSHADERS=${PROJECT_SOURCE_DIR}/shaders
            -P ${CMAKE_CURRENT_SOURCE_DIR}/translate.cmake)
    if(NOT TALUS_SPIRV_CROSS)
        set_tests_properties(talus_${stage}_translates_to_hlsl_and_metal PROPERTIES DISABLED ON)
    endif()
endforeach()
