talus_add_executable(talus_bench
    ../support/allocations.cpp
    absent_peers.cpp
    context.cpp
    cpu_rows.cpp
    edit_rows.cpp
    foliage_rows.cpp
    frame_race.cpp
    frame_rows.cpp
    gpu_rows.cpp
    height_rows.cpp
    load_rows.cpp
    main.cpp
    race.cpp
    ray_race.cpp
    ray_rows.cpp
    scaling.cpp
    workload.cpp
    world_rows.cpp)
set_target_properties(talus_bench PROPERTIES OUTPUT_NAME talus-bench)
target_link_libraries(talus_bench PRIVATE talus::io talus_vulkan_host talus_peer_input talus_sample)

if(TARGET talus_opengl_host)
    target_sources(talus_bench PRIVATE ground_picture.cpp ogre_rows.cpp opengl_row.cpp)
    set_property(SOURCE main.cpp APPEND PROPERTY COMPILE_DEFINITIONS TALUS_HAS_OPENGL)
    target_link_libraries(talus_bench PRIVATE talus_opengl_host)
endif()

# Compiles <name>_peer.cpp into the benchmark, with the libraries that follow.
function(talus_add_peer name)
    string(TOUPPER ${name} upper)
    target_sources(talus_bench PRIVATE ${name}_peer.cpp)
    set_property(SOURCE absent_peers.cpp APPEND PROPERTY COMPILE_DEFINITIONS TALUS_HAS_${upper})
    target_link_libraries(talus_bench PRIVATE ${ARGN})
endfunction()

if(TARGET talus_embree_scene)
    talus_add_peer(embree talus_embree_scene)
    target_sources(talus_bench PRIVATE embree_tiles.cpp)
endif()

find_package(Bullet QUIET)
if(BULLET_FOUND)
    talus_add_peer(bullet ${BULLET_LIBRARIES})
    target_include_directories(talus_bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
endif()

find_package(OGRE 1.12 CONFIG QUIET COMPONENTS Terrain)
if(OGRE_FOUND)
    talus_add_peer(ogre OgreTerrain)
    if(TARGET talus_opengl_host AND CMAKE_SYSTEM_NAME STREQUAL Linux)
        talus_add_peer(ogre_frames OgreTerrain)
        target_sources(talus_bench PRIVATE ../process/process.cpp)
        set_property(SOURCE ogre_frames_peer.cpp APPEND PROPERTY COMPILE_DEFINITIONS
            TALUS_OGRE_MEDIA="${OGRE_MEDIA_DIR}" TALUS_OGRE_PLUGINS="${OGRE_PLUGIN_DIR}")
    endif()
endif()
