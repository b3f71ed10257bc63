function(talus_add_adapter backend open)
    talus_add_test_library(talus_${backend}_adapter STATIC ${backend}.cpp)
    target_link_libraries(talus_${backend}_adapter PUBLIC talus_conformance_fixture talus_${backend}_host)
    talus_add_conformance_test(talus_${backend}_conformance main.cpp)
    talus_set_warnings(talus_${backend}_conformance)
    target_compile_definitions(talus_${backend}_conformance PRIVATE TALUS_OPEN_ADAPTER=${open})
    target_link_libraries(talus_${backend}_conformance PRIVATE talus_${backend}_adapter)
endfunction()

if(TALUS_BUILD_VULKAN)
    talus_add_adapter(vulkan openVulkan)
    talus_embed_shaders(talus_vulkan_adapter ../finish.frag ../probe.comp ../sunlight.frag)
endif()

if(TALUS_BUILD_OPENGL)
    talus_add_adapter(opengl openOpenGl)
    talus_embed_glsl(talus_opengl_adapter conformance_shaders ${TALUS_CONFORMANCE_SHADER_DIR}
        finish.frag probe.comp sunlight.frag ../../examples/common/shadows.glsl)
endif()

if(TALUS_BUILD_VULKAN AND TALUS_BUILD_OPENGL)
    talus_add_test(talus_agreement_tests agreement_test.cpp)
    target_link_libraries(talus_agreement_tests PRIVATE talus_vulkan_adapter talus_opengl_adapter)
endif()
