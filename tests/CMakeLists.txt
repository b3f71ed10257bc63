find_package(GTest REQUIRED)

# Makes one GoogleTest program from the sources that follow, and one CTest test that runs it.
function(talus_add_test name)
    talus_add_executable(${name} ${ARGN})
    target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    target_compile_definitions(${name} PRIVATE TALUS_TEST_DATA="${TALUS_TEST_DATA}")
    target_link_libraries(${name} PRIVATE GTest::gmock_main talus::core)
    add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
endfunction()

foreach(folder core io sample gpu cli viewer consumer benchmarks)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        add_subdirectory(${folder})
    endif()
endforeach()
