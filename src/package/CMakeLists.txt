# Installs the libraries, their headers, the shader includes and what find_package(Talus) reads.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Talus)
set(shader_folder ${CMAKE_INSTALL_DATADIR}/talus/shaders)

# Each library is exported by itself, so that a host needs only the dependencies of those it uses.
set(components "")
foreach(component IN ITEMS core io opengl vulkan)
    if(TARGET talus_${component})
        list(APPEND components ${component})
        install(TARGETS talus_${component} EXPORT talus-${component}
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
        install(EXPORT talus-${component} NAMESPACE talus:: DESTINATION ${package_folder})
    endif()
endforeach()

install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/talus TYPE INCLUDE PATTERN io EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/shaders/ DESTINATION ${shader_folder}
    PATTERN CMakeLists.txt EXCLUDE)
include(licences.cmake)
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC PATTERN CMakeLists.txt EXCLUDE
    PATTERN reference EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples/minimal DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples
    PATTERN build EXCLUDE)

set(core_needs_highway FALSE)
if(TALUS_USE_HIGHWAY AND TARGET hwy::hwy AND NOT BUILD_SHARED_LIBS)
    set(core_needs_highway TRUE)
endif()
set(io_packages "")
set(io_needs_zstd FALSE)
if(TALUS_BUILD_IO)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/talus/io
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/talus)
    foreach(package IN ITEMS OpenEXR PNG TIFF ZLIB)
        if(TARGET ${package}::${package} AND NOT BUILD_SHARED_LIBS)
            list(APPEND io_packages ${package})
        endif()
    endforeach()
    if(TARGET talus_zstd AND NOT BUILD_SHARED_LIBS)
        set(io_needs_zstd TRUE)
        install(FILES ${PROJECT_SOURCE_DIR}/third_party/zstd.cmake DESTINATION ${package_folder})
    endif()
endif()
if(TALUS_BUILD_OPENGL)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/backends/opengl/include/talus TYPE INCLUDE)
endif()
if(TALUS_BUILD_VULKAN)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/backends/vulkan/include/talus TYPE INCLUDE)
    install(FILES ${PROJECT_SOURCE_DIR}/third_party/vulkan_headers.cmake
        DESTINATION ${package_folder})
endif()
if(TALUS_BUILD_EXAMPLES)
    install(EXPORT talus-cli NAMESPACE talus:: DESTINATION ${package_folder})
endif()

configure_package_config_file(TalusConfig.cmake.in TalusConfig.cmake
    INSTALL_DESTINATION ${package_folder} PATH_VARS shader_folder)
write_basic_package_version_file(TalusConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES
    talus_convert.cmake
    ${CMAKE_CURRENT_BINARY_DIR}/TalusConfig.cmake
    ${CMAKE_CURRENT_BINARY_DIR}/TalusConfigVersion.cmake
    DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
    include(archives.cmake)
endif()
