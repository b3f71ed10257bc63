if(NOT TARGET PNG::PNG OR NOT TARGET talus_stb OR NOT TARGET talus_toml OR NOT TARGET talus_tinygltf)
    message(FATAL_ERROR "The tests of talus::io need libpng, stb, toml++, nlohmann-json and tinygltf")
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
    gltf_file_test.cpp
    height_export_test.cpp
    height_file_test.cpp
    image_file_test.cpp
    model_samples_test.cpp
    obj_file_test.cpp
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
    tile_set_test.cpp)
target_link_libraries(talus_io_tests PRIVATE talus::io talus_json talus_stb OpenEXR::OpenEXR TIFF::TIFF ZLIB::ZLIB)
