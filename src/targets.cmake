# The settings that all of our own targets share. None of them reaches a host's targets.

function(talus_set_warnings target)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    target_compile_features(${target} PUBLIC cxx_std_20)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /permissive- /utf-8 /bigobj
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
    if(WIN32)
        # Our dependencies include windows.h too.
        target_compile_definitions(${target} PRIVATE NOMINMAX=1 WIN32_LEAN_AND_MEAN=
            _CRT_SECURE_NO_WARNINGS=)
    endif()
    if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
        # Unoptimised templates need more sections than the usual object format has.
        target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
    endif()
endfunction()

# Lets a target that is installed to `kind` (BINDIR or LIBDIR) find our shared libraries, wherever
# the prefix moves.
function(talus_set_rpath target kind)
    if(TALUS_INSTALL AND BUILD_SHARED_LIBS AND NOT DEFINED CMAKE_INSTALL_RPATH)
        file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_${kind}} ${CMAKE_INSTALL_FULL_LIBDIR})
        set(origin $ORIGIN)
        if(APPLE)
            set(origin @loader_path)
        endif()
        set_target_properties(${target} PROPERTIES INSTALL_RPATH ${origin}/${libraries})
    endif()
endfunction()

# Results must depend neither on a host's fast maths, which add_subdirectory hands down to us, nor
# on whether the processor can fuse a multiply and an add.
function(talus_keep_maths_exact target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /fp:precise
            $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    else()
        target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off)
    endif()
endfunction()

# Makes talus_<name>, known to hosts as talus::<name>, from the sources that follow.
function(talus_add_library name)
    set(target talus_${name})
    add_library(${target} ${ARGN})
    add_library(talus::${name} ALIAS ${target})
    talus_set_warnings(${target})
    talus_set_rpath(${target} LIBDIR)
    talus_keep_maths_exact(${target})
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
        # Structs grow from one minor version to the next, so hosts must then be compiled again.
        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    if(BUILD_SHARED_LIBS)
        target_compile_definitions(${target} PUBLIC TALUS_SHARED)
    endif()
    if(MSVC)
        # Its debug libraries do not link with the others, so a prefix must hold both.
        set_target_properties(${target} PROPERTIES DEBUG_POSTFIX d)
    else()
        # We read neither errno nor floating-point flags, and saying so lets loops be vectorised.
        target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti -fno-math-errno
            -fno-trapping-math)
    endif()
    if(TALUS_MEASURE_COVERAGE)
        target_compile_options(${target} PRIVATE -fprofile-instr-generate -fcoverage-mapping)
        target_link_options(${target} PRIVATE -fprofile-instr-generate)
    endif()
endfunction()

# Makes a program of ours from the sources that follow.
function(talus_add_executable target)
    add_executable(${target} ${ARGN})
    talus_set_warnings(${target})
    talus_reuse_headers(${target} talus_program_headers)
    talus_set_rpath(${target} BINDIR)
    if(MSVC)
        target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/examples/common/windows.manifest)
    elseif(WIN32)
        target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/examples/common/windows.rc)
    endif()
endfunction()

# Makes a static library, for our programs to share, from the sources that follow.
function(talus_add_program_library target)
    add_library(${target} STATIC ${ARGN})
    talus_set_warnings(${target})
    talus_reuse_headers(${target} talus_program_headers)
endfunction()
