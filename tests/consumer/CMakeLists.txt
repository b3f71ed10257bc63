# Uses Talus as a host does: installed, moved, and found with find_package.
if(NOT TALUS_INSTALL OR NOT TALUS_BUILD_IO OR NOT TALUS_BUILD_VULKAN)
    return()
endif()

talus_add_executable(talus_shows_ground shows_ground.cpp)
target_link_libraries(talus_shows_ground PRIVATE talus::io)

# Never built: it gives the hosts' sources compile commands here, for tests/lint.sh.
add_library(talus_host_sources OBJECT EXCLUDE_FROM_ALL core_only/main.cpp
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
talus_add_package_test(MinimalDrawsGround minimal.cmake
    -DSHOWS_GROUND=$<TARGET_FILE:talus_shows_ground>)

set_tests_properties(Package.InstallsAndMoves PROPERTIES FIXTURES_SETUP package)
set_tests_properties(Package.CoreNeedsOnlyGlm Package.MinimalDrawsGround
    PROPERTIES FIXTURES_REQUIRED package)
set_tests_properties(Package.MinimalDrawsGround PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped: ")

if(TARGET talus_cli)
    talus_add_package_test(ConvertsWhenTheInputChanges convert.cmake)
    set_tests_properties(Package.ConvertsWhenTheInputChanges PROPERTIES FIXTURES_REQUIRED package)
endif()

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    foreach(library IN ITEMS io vulkan)
        talus_add_package_test(KeepsItsDependenciesToItself.${library} symbols.cmake
            -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:talus_${library}>)
    endforeach()
endif()
