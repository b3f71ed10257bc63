find_package(GTest REQUIRED)

# Makes one GoogleTest program from the sources that follow, and one CTest test that runs it.
function(talus_add_test name)
    talus_add_executable(${name} ${ARGN})
    target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    target_compile_definitions(${name} PRIVATE TALUS_TEST_DATA="${TALUS_TEST_DATA}")
    target_link_libraries(${name} PRIVATE GTest::gmock_main talus::core)
    # Full optimisation of test code costs more to compile than it saves in running.
    target_compile_options(${name} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O1>)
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
