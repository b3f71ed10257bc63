talus_add_library(io
    absent_libraries.cpp
    file_access.cpp
    grids/ascii_grid.cpp
    grids/bitmap.cpp
    grids/bmp.cpp
    grids/epsg_units.cpp
    grids/formats.cpp
    grids/georeference.cpp
    grids/grid_reader.cpp
    grids/height_rows.cpp
    grids/pgm.cpp
    grids/pixel_buffer.cpp
    grids/projection_text.cpp
    grids/raw.cpp
    grids/row_writing.cpp
    grids/srtm.cpp
    grids/tga.cpp
    grids/word_reader.cpp
    height_export.cpp
    height_file.cpp
    height_steps.cpp
    image_file.cpp
    mesh_export.cpp
    mesh_export_placed.cpp
    model_file.cpp
    mtl_file.cpp
    obj_file.cpp
    output_file.cpp
    paths.cpp
    polygon.cpp
    scene.cpp
    scene_assets.cpp
    scene_entries.cpp
    scene_section.cpp
    scene_writer/height_map_keys.cpp
    scene_writer/mesh_keys.cpp
    scene_writer/scene_folder.cpp
    scene_writer/scene_writer.cpp
    scene_writer/toml_text.cpp
    shared_corners.cpp
    text_file.cpp
    wavefront_text.cpp)
target_include_directories(talus_io PRIVATE ..)
target_link_libraries(talus_io PUBLIC talus::core)

# Compiles a source that needs a library, where there is that library.
function(talus_io_use library macro source)
    if(TARGET ${library})
        target_sources(talus_io PRIVATE ${source})
        set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
        target_compile_definitions(talus_io PRIVATE ${macro})
        target_link_libraries(talus_io PRIVATE $<BUILD_INTERFACE:${library}>)
    else()
        message(STATUS "talus::io is built without ${source}: ${library} was not found")
    endif()
endfunction()

talus_io_use(PNG::PNG TALUS_HAS_LIBPNG grids/png.cpp)
talus_io_use(OpenEXR::OpenEXR TALUS_HAS_OPENEXR "grids/exr.cpp;grids/exr_structure.cpp")
talus_io_use(talus_stb TALUS_HAS_STB grids/jpeg.cpp)
talus_io_use(talus_toml TALUS_HAS_TOML toml_value.cpp)
talus_io_use(talus_json TALUS_HAS_JSON "mesh_export_glb.cpp;mesh_export_obj.cpp;tag_parser.cpp")
talus_io_use(talus_tinygltf TALUS_HAS_TINYGLTF
    "gltf_accessors.cpp;gltf_document.cpp;gltf_file.cpp;gltf_materials.cpp;gltf_placements.cpp")

if(TARGET TIFF::TIFF AND TARGET ZLIB::ZLIB)
    target_sources(talus_io PRIVATE
        grids/tiff/geo_keys.cpp
        grids/tiff/inflater.cpp
        grids/tiff/tiff_blocks.cpp
        grids/tiff/tiff_file.cpp
        grids/tiff/tiff_layout.cpp
        grids/tiff/tiff_pixels.cpp
        grids/tiff/tiff_reader.cpp
        grids/tiff/tiff_writer.cpp)
    target_compile_definitions(talus_io PRIVATE TALUS_HAS_LIBTIFF)
    target_link_libraries(talus_io PRIVATE TIFF::TIFF ZLIB::ZLIB)
else()
    message(STATUS "talus::io is built without TIFF: libtiff 4.5 or zlib was not found")
endif()

# The others are only headers, which a host's link has no use for.
if(TARGET PNG::PNG)
    target_link_libraries(talus_io PRIVATE $<INSTALL_INTERFACE:PNG::PNG>)
endif()
if(TARGET OpenEXR::OpenEXR)
    target_link_libraries(talus_io PRIVATE
        OpenEXR::OpenEXRCore $<INSTALL_INTERFACE:OpenEXR::OpenEXR>)
    set_source_files_properties(grids/exr.cpp PROPERTIES
        COMPILE_OPTIONS $<IF:$<BOOL:${MSVC}>,/EHsc,-fexceptions> SKIP_PRECOMPILE_HEADERS ON)
endif()
