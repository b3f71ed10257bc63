# The settings that all of our own targets share. None of them reaches a host's targets.

function(talus_set_warnings target)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    target_compile_features(${target} PUBLIC cxx_std_20)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /permissive- /utf-8
            $<$<BOOL:${TALUS_WARNINGS_AS_ERRORS}>:/WX>)
    else()
        # Designated initialisers leave Vulkan's other fields zero on purpose.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
            -Wno-missing-field-initializers
            $<$<AND:$<BOOL:${TALUS_UNITY_BUILD}>,$<CXX_COMPILER_ID:GNU>>:-Wno-subobject-linkage>
            $<$<BOOL:${TALUS_WARNINGS_AS_ERRORS}>:-Werror>)
        # It finds overlaps in "text" + std::string that are not there (GCC bug 105329).
        if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
            target_compile_options(${target} PRIVATE -Wno-restrict)
        endif()
    endif()
endfunction()

# Lets a target that is installed to `folder` find our shared libraries, wherever the prefix moves.
function(talus_set_rpath target folder)
    if(BUILD_SHARED_LIBS AND NOT DEFINED CMAKE_INSTALL_RPATH)
        file(RELATIVE_PATH libraries ${folder} ${CMAKE_INSTALL_FULL_LIBDIR})
        set(origin $ORIGIN)
        if(APPLE)
            set(origin @loader_path)
        endif()
        set_target_properties(${target} PROPERTIES INSTALL_RPATH ${origin}/${libraries})
    endif()
endfunction()

# Makes talus_<name>, known to hosts as talus::<name>, from the sources that follow.
function(talus_add_library name)
    set(target talus_${name})
    add_library(${target} ${ARGN})
    add_library(talus::${name} ALIAS ${target})
    talus_set_warnings(${target})
    talus_set_rpath(${target} ${CMAKE_INSTALL_FULL_LIBDIR})
    string(TOUPPER ${name} upper)
    set_target_properties(${target} PROPERTIES
        EXPORT_NAME ${name}
        UNITY_BUILD ${TALUS_UNITY_BUILD}
        UNITY_BUILD_BATCH_SIZE 10
        DEFINE_SYMBOL TALUS_BUILDING_${upper}
        CXX_VISIBILITY_PRESET hidden
        VISIBILITY_INLINES_HIDDEN ON
        POSITION_INDEPENDENT_CODE ON
        VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    if(BUILD_SHARED_LIBS)
        target_compile_definitions(${target} PUBLIC TALUS_SHARED)
    endif()
    if(NOT MSVC)
        # Results must not depend on whether the processor can fuse a multiply and an add. We read
        # neither errno nor floating-point flags, and saying so lets loops be vectorised.
        target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti -ffp-contract=off
            -fno-math-errno -fno-trapping-math)
    endif()
endfunction()

# Makes a program of ours from the sources that follow.
function(talus_add_executable target)
    add_executable(${target} ${ARGN})
    talus_set_warnings(${target})
    talus_reuse_headers(${target} talus_program_headers)
    talus_set_rpath(${target} ${CMAKE_INSTALL_FULL_BINDIR})
endfunction()

# Makes a static library, for our programs to share, from the sources that follow.
function(talus_add_program_library target)
    add_library(${target} STATIC ${ARGN})
    talus_set_warnings(${target})
    talus_reuse_headers(${target} talus_program_headers)
endfunction()
