# A host that uses the whole interface of Talus 1.0: every function, type, field and enum value, in
# C++ and in GLSL. Every later 1.x must build and run it unchanged, so never edit this folder. What
# a release adds goes into a folder of its own.
cmake_minimum_required(VERSION 3.22)
project(TalusVersion1 LANGUAGES CXX)

find_package(Talus 1.0 REQUIRED COMPONENTS core io opengl vulkan)
find_program(GLSLANG NAMES glslangValidator glslang REQUIRED)

add_executable(version_1 backend.cpp basics.cpp editing.cpp files.cpp foliage.cpp frames.cpp
    heights.cpp host.cpp main.cpp meshes.cpp opengl.cpp queries.cpp streaming.cpp surfaces.cpp
    vulkan.cpp)
target_link_libraries(version_1 PRIVATE talus::core talus::io talus::opengl talus::vulkan)
target_compile_definitions(version_1 PRIVATE PACKAGE_VERSION_MAJOR=${Talus_VERSION_MAJOR}
    PACKAGE_VERSION_MINOR=${Talus_VERSION_MINOR} PACKAGE_VERSION_PATCH=${Talus_VERSION_PATCH})
# So that no call is optimised away before the linker has seen it.
target_compile_options(version_1 PRIVATE $<IF:$<CXX_COMPILER_ID:MSVC>,/Od,-O0>)

# A backend of the host's compiles the four stages of Talus too.
foreach(shader IN ITEMS
        ${PROJECT_SOURCE_DIR}/any_stage.comp ${PROJECT_SOURCE_DIR}/terrain_pass.frag
        ${Talus_SHADER_DIR}/terrain.vert ${Talus_SHADER_DIR}/mesh.vert
        ${Talus_SHADER_DIR}/terrain.frag ${Talus_SHADER_DIR}/depth.frag)
    cmake_path(GET shader FILENAME name)
    add_custom_command(OUTPUT ${name}.spv DEPENDS ${shader} VERBATIM
        COMMAND ${GLSLANG} --quiet -V -I${Talus_SHADER_DIR} -o ${name}.spv ${shader})
    target_sources(version_1 PRIVATE ${name}.spv)
endforeach()
