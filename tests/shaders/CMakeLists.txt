# Vulkan's shaders must also serve OpenGL, as SPIR-V and as plain GLSL 4.50, and Direct3D and Metal.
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
