# Without libFuzzer it is only compiled, so that it keeps up with the interface.
if(TALUS_LINK_LIBFUZZER)
    add_executable(talus_fuzz fuzz_readers.cpp)
    target_link_options(talus_fuzz PRIVATE -fsanitize=fuzzer)
else()
    add_library(talus_fuzz OBJECT fuzz_readers.cpp)
endif()
talus_set_warnings(talus_fuzz)
target_link_libraries(talus_fuzz PRIVATE talus::io)
