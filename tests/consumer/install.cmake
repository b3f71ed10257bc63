include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

file(REMOVE_RECURSE ${WORK})
run(${CMAKE_COMMAND} --install ${BUILD} --config ${CONFIG} --prefix ${WORK}/first)
file(RENAME ${WORK}/first ${prefix})

# A path into the source or build tree would work here, and nowhere else.
file(GLOB_RECURSE package_files ${prefix}/*.cmake)
foreach(package_file IN LISTS package_files)
    file(READ ${package_file} content)
    foreach(tree IN ITEMS ${SOURCE} ${BUILD})
        string(FIND "${content}" "${tree}/" position)
        if(position GREATER -1)
            message(FATAL_ERROR "${package_file} names ${tree}")
        endif()
    endforeach()
endforeach()

if(HAS_COMMAND)
    run(${prefix}/bin/talus --help)
endif()
if(HAS_VIEWER)
    run(${prefix}/bin/talus-viewer --help)
endif()
