# Installs our licence, and the notices of the libraries that are compiled into ours.
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/third_party/NOTICES.md TYPE DOC)

# Installs as LICENSE-<name> the first of the files that follow, from a prefix's share/.
function(talus_install_licence name)
    string(MAKE_C_IDENTIFIER TALUS_${name}_LICENCE file)
    string(TOUPPER ${file} file)
    find_file(${file} NAMES ${ARGN} PATHS ${CMAKE_PREFIX_PATH} /usr PATH_SUFFIXES share
        NO_DEFAULT_PATH CMAKE_FIND_ROOT_PATH_BOTH DOC "The terms to install as LICENSE-${name}")
    if(${file})
        install(FILES ${${file}} TYPE DOC RENAME LICENSE-${name})
    else()
        message(WARNING "LICENSE-${name} will not be installed: set ${file} to its text")
    endif()
endfunction()

# Where Debian and vcpkg have them, and other distributions may.
if(TALUS_BUILD_VULKAN OR (TALUS_USE_HIGHWAY AND TARGET hwy::hwy))
    talus_install_licence(Apache-2.0 common-licenses/Apache-2.0 highway/copyright
        licenses/highway/LICENSE licenses/spdx/Apache-2.0.txt)
endif()
if(TALUS_BUILD_EXAMPLES)
    talus_install_licence(CLI11 doc/libcli11-dev/copyright cli11/copyright
        licenses/cli11/LICENSE)
endif()
