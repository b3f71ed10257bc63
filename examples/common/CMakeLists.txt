find_package(Threads REQUIRED)

# What an engine would bring, whatever it draws with: threads and cameras. Tests use it too.
talus_add_program_library(talus_host
    camera.cpp
    cascades.cpp
    console.cpp
    picture.cpp
    shared_library.cpp
    thread_pool.cpp
    tile_loader.cpp
    tile_warnings.cpp
    validation_log.cpp
    view_volume.cpp)
target_include_directories(talus_host PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(talus_host PUBLIC talus::core Threads::Threads PRIVATE ${CMAKE_DL_LIBS})

if(TALUS_BUILD_VULKAN)
    add_subdirectory(vulkan)
endif()
if(TALUS_BUILD_OPENGL)
    add_subdirectory(opengl)
endif()
