# The programs are tested from outside, as processes, which are started the POSIX way.
if(NOT TARGET talus_cli OR NOT UNIX)
    return()
endif()

talus_add_program_library(talus_program_fixture process.cpp program_test.cpp)
target_include_directories(talus_program_fixture PUBLIC ..)
target_link_libraries(talus_program_fixture PUBLIC GTest::gmock PRIVATE talus_vulkan_host)
