# What an engine on Vulkan would bring: a device, targets and shadow maps.
talus_add_program_library(talus_vulkan_host
    canvas.cpp
    commands.cpp
    device.cpp
    functions.cpp
    gpu_timer.cpp
    offscreen.cpp
    pipeline.cpp
    render_pass.cpp
    resources.cpp
    shadow_maps.cpp)
target_link_libraries(talus_vulkan_host PUBLIC talus_host talus::vulkan)
