find_package(Threads REQUIRED)

# What an engine would bring: threads, a Vulkan device, targets and cameras. Tests use it too.
talus_add_program_library(talus_host
    camera.cpp
    canvas.cpp
    cascades.cpp
    commands.cpp
    console.cpp
    device.cpp
    gpu_timer.cpp
    offscreen.cpp
    pipeline.cpp
    render_pass.cpp
    resources.cpp
    shadow_maps.cpp
    thread_pool.cpp
    validation_log.cpp
    view_volume.cpp
    vulkan_functions.cpp)
target_include_directories(talus_host PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(talus_host
    PUBLIC talus::core talus::vulkan Threads::Threads
    PRIVATE ${CMAKE_DL_LIBS})
