# Both ways of building Talus inside a host. They differ only in how they configure, so only one is
# built, and of that only the core, unoptimised.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

foreach(way IN ITEMS FetchContent add_subdirectory)
    set(build ${WORK}-${way})
    file(REMOVE_RECURSE ${build})
    execute_process(COMMAND_ERROR_IS_FATAL ANY
        COMMAND ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR}/subproject -B ${build} -G ${GENERATOR}
            -DCMAKE_CXX_COMPILER=${COMPILER} "-DCMAKE_PREFIX_PATH=${OTHER_PREFIXES}"
            -DTALUS_VMA_INCLUDE_DIR=${VMA_FOLDER} -DWAY=${way} -DTALUS_FOLDER=${SOURCE})

    run(${CMAKE_COMMAND} --install ${build} --prefix ${build}/prefix)
    if(EXISTS ${build}/prefix)
        message(FATAL_ERROR "With ${way}, the host installs files of Talus")
    endif()
endforeach()

run(${CMAKE_COMMAND} --build ${build} --target subproject)
run(${build}/programs/subproject)
