talus_add_executable(talus_cli convert.cpp info.cpp json.cpp main.cpp number_lines.cpp
    photograph.cpp query.cpp raycast.cpp render.cpp render_files.cpp)
add_executable(talus::cli ALIAS talus_cli)
set_target_properties(talus_cli PROPERTIES OUTPUT_NAME talus EXPORT_NAME cli)
target_link_libraries(talus_cli PRIVATE talus_program)
if(TALUS_INSTALL)
    install(TARGETS talus_cli EXPORT talus-cli)
endif()
