# Compiles GLSL files to SPIR-V for a target. "sky.frag" becomes the header <sky.frag.h>, which
# defines `const uint32_t sky_frag[]`. The files may include "talus/...".
function(talus_embed_shaders target)
    set(root ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_spirv)
    file(MAKE_DIRECTORY ${folder})
    foreach(source IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(GET source FILENAME name)
        string(MAKE_C_IDENTIFIER ${name} variable)
        add_custom_command(OUTPUT ${folder}/${name}.h
            COMMAND ${TALUS_GLSLANG} --quiet -V -I${root} --vn ${variable}
                --depfile ${folder}/${name}.d -o ${folder}/${name}.h ${source}
            DEPENDS ${source}
            DEPFILE ${folder}/${name}.d
            COMMENT "Compiling ${name}"
            VERBATIM)
        target_sources(${target} PRIVATE ${folder}/${name}.h)
    endforeach()
    target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()

# Embeds GLSL files as text, by their paths from `root`. <name.inc> then has a line {"path", "text"},
# for each, to be included in an array of talus::opengl::ShaderFile.
function(talus_embed_glsl target name root)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_glsl)
    set(rows "")
    foreach(path IN LISTS ARGN)
        cmake_path(SET file NORMALIZE ${root}/${path})
        file(READ ${file} text)
        # A literal for each paragraph, since MSVC takes none of more than 16,380 bytes.
        string(REPLACE "\n\n" "\n)glsl\" R\"glsl(\n" text "${text}")
        string(APPEND rows "{\"${path}\", R\"glsl(${text})glsl\"},\n")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    endforeach()
    file(CONFIGURE OUTPUT ${folder}/${name}.inc CONTENT "@rows@" @ONLY)
    target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()
