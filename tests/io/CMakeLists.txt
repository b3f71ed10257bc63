if(NOT TARGET PNG::PNG OR NOT TARGET talus_stb OR NOT TARGET talus_toml OR NOT TARGET talus_tinygltf
        OR NOT TARGET talus_zstd)
    message(FATAL_ERROR
        "The tests of talus::io need libpng, zstd, stb, toml++, nlohmann-json and tinygltf")
endif()
find_package(OpenEXR CONFIG REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_package(ZLIB REQUIRED)

talus_add_test(talus_io_tests
    bitmap_test.cpp
    compress_test.cpp
    exr_test.cpp
    elevation_files.cpp
    files.cpp
    foliage_file_test.cpp
    gltf_file_test.cpp
    height_export_test.cpp
    height_file_test.cpp
    image_file_test.cpp
    material_folder_test.cpp
    model_samples_test.cpp
    obj_file_test.cpp
    paths_test.cpp
    peers.cpp
    picture_files.cpp
    picture_formats_test.cpp
    real_elevation_test.cpp
    save_test.cpp
    scene_error_test.cpp
    scene_mesh_test.cpp
    scene_save_test.cpp
    scene_test.cpp
    survey_file_test.cpp
    text_file_test.cpp
    tiff_test.cpp
    tile_set_test.cpp
    world_damage_test.cpp
    world_holes_test.cpp
    world_test.cpp)
target_link_libraries(talus_io_tests PRIVATE talus::io talus_json talus_stb talus_zstd
    OpenEXR::OpenEXR TIFF::TIFF ZLIB::ZLIB)
set(kept_files ${CMAKE_CURRENT_SOURCE_DIR}/kept)
target_compile_definitions(talus_io_tests PRIVATE TALUS_KEPT_FILES="${kept_files}")

if(NOT BUILD_SHARED_LIBS)
    add_executable(talus_world_only world_only.cpp)
    talus_set_warnings(talus_world_only)
    target_link_libraries(talus_world_only PRIVATE $<TARGET_FILE:talus_io> talus::core talus_zstd)
    add_dependencies(talus_world_only talus_io)
    add_test(NAME Worlds.OpenWithZstdAlone COMMAND talus_world_only ${kept_files}/version1.talus)
endif()
