talus_add_executable(talus_bench
    ../support/allocations.cpp
    cpu_rows.cpp
    frame_rows.cpp
    main.cpp
    workload.cpp)
set_target_properties(talus_bench PROPERTIES OUTPUT_NAME talus-bench)
target_include_directories(talus_bench PRIVATE ..)
target_link_libraries(talus_bench PRIVATE talus_host)
