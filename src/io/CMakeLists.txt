set(disk_file disk_file_posix.cpp)
if(WIN32)
    set(disk_file disk_file_windows.cpp)
endif()

talus_add_library(io
    ${disk_file}
    absent_libraries.cpp
    file_access.cpp
    grids/ascii_grid.cpp
    grids/bitmap.cpp
    grids/bmp.cpp
    grids/companions.cpp
    grids/epsg_units.cpp
    grids/formats.cpp
    grids/georeference.cpp
    grids/grid_input.cpp
    grids/grid_reader.cpp
    grids/height_export.cpp
    grids/height_file.cpp
    grids/height_rows.cpp
    grids/height_steps.cpp
    grids/image_file.cpp
    grids/material_folder.cpp
    grids/pgm.cpp
    grids/pixel_buffer.cpp
    grids/projection_text.cpp
    grids/raw.cpp
    grids/row_writing.cpp
    grids/size_checks.cpp
    grids/srtm.cpp
    grids/tga.cpp
    grids/tiles/seams.cpp
    grids/tiles/stitching.cpp
    grids/tiles/tile_files.cpp
    grids/tiles/tile_layout.cpp
    grids/tiles/tile_opener.cpp
    grids/tiles/tile_pattern.cpp
    grids/word_reader.cpp
    models/cutout.cpp
    models/mesh_export.cpp
    models/mesh_export_placed.cpp
    models/model_file.cpp
    models/mtl_file.cpp
    models/obj_file.cpp
    models/polygon.cpp
    models/shared_corners.cpp
    models/wavefront_text.cpp
    nesting.cpp
    output_file.cpp
    paths.cpp
    scenes/foliage_entries.cpp
    scenes/layer_entries.cpp
    scenes/scene.cpp
    scenes/scene_assets.cpp
    scenes/scene_entries.cpp
    scenes/scene_foliage.cpp
    scenes/scene_materials.cpp
    scenes/scene_section.cpp
    scenes/writer/foliage_keys.cpp
    scenes/writer/height_map_keys.cpp
    scenes/writer/mesh_keys.cpp
    scenes/writer/scene_folder.cpp
    scenes/writer/scene_writer.cpp
    scenes/writer/toml_text.cpp
    slices/compress_scene.cpp
    text_file.cpp
    worlds/spill_file.cpp
    worlds/world.cpp)
# Apart from the other formats, so that a game which reads only worlds links none of their libraries.
# That also keeps the macros of windows.h from the rest.
set_source_files_properties(${disk_file} file_access.cpp output_file.cpp paths.cpp worlds/world.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(talus_io PRIVATE ..)
target_link_libraries(talus_io PUBLIC talus::core)

# Compiles sources that need a library, where there is that library.
function(talus_io_use library macro)
    if(TARGET ${library})
        target_sources(talus_io PRIVATE ${ARGN})
        set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
        target_compile_definitions(talus_io PRIVATE ${macro})
        target_link_libraries(talus_io PRIVATE $<BUILD_INTERFACE:${library}>)
    else()
        message(STATUS "talus::io is built without ${ARGN}: ${library} was not found")
    endif()
endfunction()

talus_io_use(PNG::PNG TALUS_HAS_LIBPNG grids/png.cpp)
talus_io_use(OpenEXR::OpenEXR TALUS_HAS_OPENEXR grids/exr.cpp grids/exr_structure.cpp)
talus_io_use(talus_stb TALUS_HAS_STB grids/jpeg.cpp slices/compress_slice.cpp slices/normal_block.cpp)
talus_io_use(talus_zstd TALUS_HAS_ZSTD worlds/zstd_codec.cpp)
talus_io_use(talus_toml TALUS_HAS_TOML scenes/toml_value.cpp)
talus_io_use(talus_json TALUS_HAS_JSON
    models/mesh_export_glb.cpp models/mesh_export_obj.cpp models/tag_parser.cpp)
talus_io_use(talus_tinygltf TALUS_HAS_TINYGLTF
    models/gltf_accessors.cpp models/gltf_document.cpp models/gltf_file.cpp
    models/gltf_materials.cpp models/gltf_placements.cpp)

if(TARGET TIFF::TIFF AND TARGET ZLIB::ZLIB)
    target_sources(talus_io PRIVATE
        grids/tiff/covered_heights.cpp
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
if(TARGET talus_zstd)
    target_link_libraries(talus_io PRIVATE $<INSTALL_INTERFACE:talus_zstd>)
endif()
if(TARGET OpenEXR::OpenEXR)
    target_link_libraries(talus_io PRIVATE
        OpenEXR::OpenEXRCore $<INSTALL_INTERFACE:OpenEXR::OpenEXR>)
    set_source_files_properties(grids/exr.cpp PROPERTIES
        COMPILE_OPTIONS $<IF:$<BOOL:${MSVC}>,/EHsc,-fexceptions> SKIP_PRECOMPILE_HEADERS ON)
endif()

if(BUILD_SHARED_LIBS AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_link_options(talus_io PRIVATE
        LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/hidden_symbols.map)
endif()
