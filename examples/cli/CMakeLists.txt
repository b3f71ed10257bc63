talus_add_executable(talus_cli info.cpp json.cpp main.cpp photograph.cpp query.cpp render.cpp
    render_files.cpp)
set_target_properties(talus_cli PROPERTIES OUTPUT_NAME talus)
target_link_libraries(talus_cli PRIVATE talus_program)
if(TALUS_INSTALL)
    install(TARGETS talus_cli)
endif()
