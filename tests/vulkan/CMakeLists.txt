# What is Vulkan's own. All else that is drawn is in the conformance suite.
talus_add_test(talus_vulkan_tests
    driver_test.cpp
    pass_test.cpp
    readback_test.cpp
    targets_test.cpp
    vulkan_test.cpp
    watched_driver.cpp)
talus_embed_shaders(talus_vulkan_tests gbuffer.frag make_maps.comp slopes.frag)
target_link_libraries(talus_vulkan_tests PRIVATE talus_vulkan_host)

# Fresh memory is zeros on a software driver. This makes glibc fill it with NaNs, as a GPU may.
set_tests_properties(talus_vulkan_tests PROPERTIES ENVIRONMENT MALLOC_PERTURB_=128)
