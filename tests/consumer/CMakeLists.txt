# Uses Talus as a host does: installed, moved, and found with find_package.
if(NOT TALUS_INSTALL OR NOT TALUS_BUILD_IO OR NOT TALUS_BUILD_VULKAN OR CMAKE_CROSSCOMPILING)
    return()
endif()

talus_add_executable(talus_shows_ground shows_ground.cpp)
target_link_libraries(talus_shows_ground PRIVATE talus::io)

# Never built: it gives the hosts' sources compile commands here, for tests/lint.sh.
add_library(talus_host_sources OBJECT EXCLUDE_FROM_ALL core_only/main.cpp subproject/main.cpp
    ${PROJECT_SOURCE_DIR}/examples/minimal/gpu.cpp ${PROJECT_SOURCE_DIR}/examples/minimal/main.cpp)
talus_set_warnings(talus_host_sources)
target_link_libraries(talus_host_sources PRIVATE talus::io talus::vulkan)

# Runs a script of this folder. Further arguments are its own variables.
function(talus_add_package_test name script)
    add_test(NAME Package.${name}
        COMMAND ${CMAKE_COMMAND}
            -DSOURCE=${PROJECT_SOURCE_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/work
            -DCONFIG=$<CONFIG> -DGENERATOR=${CMAKE_GENERATOR} -DCOMPILER=${CMAKE_CXX_COMPILER}
            -DFLAGS=${CMAKE_CXX_FLAGS} "-DOTHER_PREFIXES=${CMAKE_PREFIX_PATH}" ${ARGN}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/${script})
endfunction()

talus_add_package_test(InstallsAndMoves install.cmake
    -DBUILD=${PROJECT_BINARY_DIR} -DHAS_COMMAND=$<TARGET_EXISTS:talus_cli>
    -DHAS_VIEWER=$<TARGET_EXISTS:talus_viewer>)
talus_add_package_test(CoreNeedsOnlyGlm core_only.cmake)
talus_add_package_test(EachHeaderCompilesAlone headers_alone.cmake)
talus_add_package_test(MinimalDrawsGround minimal.cmake
    -DSHOWS_GROUND=$<TARGET_FILE:talus_shows_ground>)

set_tests_properties(Package.InstallsAndMoves PROPERTIES FIXTURES_SETUP package)
set_tests_properties(Package.CoreNeedsOnlyGlm Package.EachHeaderCompilesAlone
    Package.MinimalDrawsGround PROPERTIES FIXTURES_REQUIRED package)
set_tests_properties(Package.MinimalDrawsGround PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped: ")

talus_add_package_test(IsASubprojectThatLeavesItsHostAlone subproject.cmake
    -DVMA_FOLDER=${TALUS_VMA_INCLUDE_DIR})

if(TALUS_BUILD_OPENGL)
    talus_add_package_test(ServesAHostOfVersion1 version_1.cmake -DGLSLANG=${TALUS_GLSLANG})
    set_tests_properties(Package.ServesAHostOfVersion1 PROPERTIES FIXTURES_REQUIRED package)

    file(GLOB version_1_sources version_1/*.cpp)
    target_sources(talus_host_sources PRIVATE ${version_1_sources})
    target_link_libraries(talus_host_sources PRIVATE talus::opengl)
    target_compile_definitions(talus_host_sources PRIVATE PACKAGE_VERSION_MAJOR=1
        PACKAGE_VERSION_MINOR=0 PACKAGE_VERSION_PATCH=0)
endif()

if(TARGET talus_cli)
    talus_add_package_test(ConvertsWhenTheInputChanges convert.cmake)
    set_tests_properties(Package.ConvertsWhenTheInputChanges PROPERTIES FIXTURES_REQUIRED package)
endif()

if(NOT CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    return()
endif()

find_package(glfw3 3.3 CONFIG QUIET)
if(TALUS_BUILD_OPENGL AND TARGET glfw)
    target_sources(talus_host_sources PRIVATE ${PROJECT_SOURCE_DIR}/examples/opengl/main.cpp)
    target_link_libraries(talus_host_sources PRIVATE glfw)
    talus_add_package_test(OpenGlHostDrawsGround opengl.cmake
        -DSHOWS_GROUND=$<TARGET_FILE:talus_shows_ground>)
    set_tests_properties(Package.OpenGlHostDrawsGround PROPERTIES
        FIXTURES_REQUIRED package SKIP_REGULAR_EXPRESSION "Skipped: ")
endif()

set(libraries core io vulkan)
if(TALUS_BUILD_OPENGL)
    list(APPEND libraries opengl)
    foreach(apis IN ITEMS opengl vulkan opengl+vulkan)
        talus_add_package_test(BuildsWithout.${apis} without_sdk.cmake
            -DLACKS=${apis} -DVMA_FOLDER=${TALUS_VMA_INCLUDE_DIR})
    endforeach()
endif()

foreach(library IN LISTS libraries)
    talus_add_package_test(KeepsItsDependenciesToItself.${library} symbols.cmake
        -DNM=${CMAKE_NM} -DOBJDUMP=${CMAKE_OBJDUMP} -DLIBRARY=$<TARGET_FILE:talus_${library}>
        -DSHARED=$<BOOL:${BUILD_SHARED_LIBS}>
        "-DLINKS=$<JOIN:$<TARGET_PROPERTY:talus_${library},INTERFACE_LINK_LIBRARIES>, >")
endforeach()

if(TARGET PNG::PNG AND TARGET talus_stb AND TARGET talus_toml)
    talus_add_package_test(ServesAHostileHost hostile.cmake
        -DVMA_FOLDER=${TALUS_VMA_INCLUDE_DIR} -DSTB_FOLDER=${TALUS_STB_INCLUDE_DIR})
    set_tests_properties(Package.ServesAHostileHost PROPERTIES
        FIXTURES_REQUIRED package SKIP_REGULAR_EXPRESSION "Skipped: ")

    # For tests/lint.sh too.
    add_library(talus_hostile_sources OBJECT EXCLUDE_FROM_ALL hostile/gpu.cpp hostile/main.cpp)
    talus_set_warnings(talus_hostile_sources)
    target_link_libraries(talus_hostile_sources PRIVATE talus::io talus::vulkan talus_stb talus_vma)
    include(hostile/habits.cmake)
    give_hostile_habits(talus_hostile_sources
        ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/backends/vulkan/include)
endif()
