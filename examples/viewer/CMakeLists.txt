find_package(glfw3 3.3 CONFIG QUIET)

# vcpkg and Conan give Dear ImGui a CMake package. Debian and Ubuntu give it none, and leave its
# font code in their stb library.
find_package(imgui CONFIG QUIET)
if(NOT TARGET imgui::imgui)
    find_path(TALUS_IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui)
    find_library(TALUS_IMGUI_LIBRARY imgui)
    find_library(TALUS_STB_LIBRARY stb)
    if(TALUS_IMGUI_INCLUDE_DIR AND TALUS_IMGUI_LIBRARY)
        add_library(imgui::imgui INTERFACE IMPORTED)
        target_include_directories(imgui::imgui INTERFACE ${TALUS_IMGUI_INCLUDE_DIR})
        target_link_libraries(imgui::imgui INTERFACE ${TALUS_IMGUI_LIBRARY})
        if(TALUS_STB_LIBRARY)
            target_link_libraries(imgui::imgui INTERFACE ${TALUS_STB_LIBRARY})
        endif()
    endif()
endif()

if(NOT TARGET glfw OR NOT TARGET imgui::imgui)
    message(STATUS "talus-viewer is skipped: it needs GLFW and Dear ImGui "
        "(libglfw3-dev, libimgui-dev)")
    return()
endif()

# All that the editor does, apart from any window.
talus_add_program_library(talus_viewer_logic
    commands/adding.cpp
    commands/asking.cpp
    commands/opening.cpp
    commands/saving.cpp
    document/background.cpp
    document/document.cpp
    document/export.cpp
    document/file_watch.cpp
    document/folder_view.cpp
    document/new_terrain.cpp
    document/notices.cpp
    document/nursery.cpp
    document/resizing.cpp
    editor/editor.cpp
    tools/brushing.cpp
    tools/dragging.cpp
    tools/hand.cpp
    tools/lens.cpp
    tools/objects.cpp
    tools/placing.cpp
    tools/settings.cpp
    view/navigator.cpp
    view/pace.cpp
    view/residency.cpp
    view/state.cpp
    view/streaming.cpp)
target_link_libraries(talus_viewer_logic PUBLIC talus_program talus_sample)

talus_add_executable(talus_viewer
    main.cpp
    panels/file_panel.cpp
    panels/foliage_panel.cpp
    panels/layers_panel.cpp
    panels/material_fields.cpp
    panels/menu_bar.cpp
    panels/messages.cpp
    panels/panels.cpp
    panels/questions_panel.cpp
    panels/scene_overlay.cpp
    panels/streaming_panel.cpp
    panels/terrain_panel.cpp
    panels/textures.cpp
    panels/tools_panel.cpp
    panels/view_panel.cpp
    panels/widgets.cpp
    window/gui.cpp
    window/gui_renderer.cpp
    window/keys.cpp
    window/loop.cpp
    window/presenter.cpp
    window/stage.cpp
    window/swapchain.cpp
    window/window.cpp)
set_target_properties(talus_viewer PROPERTIES OUTPUT_NAME talus-viewer)
set_target_properties(talus_viewer talus_viewer_logic PROPERTIES
    UNITY_BUILD ${TALUS_UNITY_BUILD}
    UNITY_BUILD_BATCH_SIZE 8)
talus_embed_shaders(talus_viewer window/gui.vert window/gui.frag window/survey.frag)
target_compile_definitions(talus_viewer PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(talus_viewer PRIVATE talus_viewer_logic glfw imgui::imgui)
if(TALUS_INSTALL)
    install(TARGETS talus_viewer)
endif()
