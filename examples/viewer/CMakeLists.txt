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

# What the viewer does with the user's input, apart from any window.
talus_add_program_library(talus_viewer_logic navigator.cpp residency.cpp state.cpp streaming.cpp)
target_link_libraries(talus_viewer_logic PUBLIC talus_program)

talus_add_executable(talus_viewer gui.cpp keys.cpp main.cpp panel.cpp presenter.cpp
    streaming_panel.cpp swapchain.cpp window.cpp)
set_target_properties(talus_viewer PROPERTIES OUTPUT_NAME talus-viewer)
talus_embed_shaders(talus_viewer gui.vert gui.frag)
target_compile_definitions(talus_viewer PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(talus_viewer PRIVATE talus_viewer_logic glfw imgui::imgui)
if(TALUS_INSTALL)
    install(TARGETS talus_viewer)
endif()
