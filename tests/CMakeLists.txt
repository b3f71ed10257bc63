find_package(GTest REQUIRED)

function(talus_set_test_flags target)
    target_link_libraries(${target} PRIVATE GTest::gmock)
    # Full optimisation of test code costs more to compile than it saves in running.
    target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O1>)
endfunction()

talus_add_shared_headers(talus_test_headers <filesystem> <random> <gmock/gmock.h>)
talus_set_test_flags(talus_test_headers)

# Makes one GoogleTest program from the sources that follow, and one CTest test that runs it.
function(talus_add_test name)
    add_executable(${name} ${ARGN})
    talus_set_warnings(${name})
    talus_set_test_flags(${name})
    talus_reuse_headers(${name} talus_test_headers)
    target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    target_compile_definitions(${name} PRIVATE TALUS_TEST_DATA="${TALUS_TEST_DATA}")
    target_link_libraries(${name} PRIVATE GTest::gmock_main talus::core)
    add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
endfunction()

add_subdirectory(core)
if(TALUS_BUILD_IO)
    add_subdirectory(io)
endif()
add_subdirectory(consumer)
if(TALUS_BUILD_EXAMPLES)
    foreach(folder sample gpu cli physics viewer peers benchmarks)
        add_subdirectory(${folder})
    endforeach()
endif()
