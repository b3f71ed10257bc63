# What the scripts of this folder share.

set(prefix "${WORK}/moved prefix")

function(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Builds a project against the installed package, with its programs in ${WORK}/${name}/bin. Further
# arguments go to the configure step.
function(build_host name source)
    set(build ${WORK}/${name})
    file(REMOVE_RECURSE ${build})
    set(ENV{CXXFLAGS} "${FLAGS}")
    execute_process(COMMAND_ERROR_IS_FATAL ANY
        COMMAND ${CMAKE_COMMAND} -S ${source} -B ${build} -G ${GENERATOR} --no-warn-unused-cli
            -DCMAKE_BUILD_TYPE=${CONFIG} -DCMAKE_CXX_COMPILER=${COMPILER}
            "-DCMAKE_PREFIX_PATH=${prefix};${OTHER_PREFIXES}"
            "-DCMAKE_RUNTIME_OUTPUT_DIRECTORY=$<1:${build}/bin>" ${ARGN})
    run(${CMAKE_COMMAND} --build ${build} --config ${CONFIG})
endfunction()

# Runs such a program in its build folder. Where it finds no driver, `skipped` is set.
function(run_drawing_host name)
    execute_process(COMMAND ${WORK}/${name}/bin/${name} WORKING_DIRECTORY ${WORK}/${name}
        RESULT_VARIABLE status ERROR_VARIABLE complaint)
    if(complaint MATCHES "no (working )?Vulkan (driver|device)"
            AND NOT "$ENV{TALUS_REQUIRE_GPU}" STREQUAL "1")
        message("Skipped: ${complaint}")
        set(skipped TRUE PARENT_SCOPE)
    elseif(NOT status EQUAL 0)
        message(FATAL_ERROR "${name} ended with ${status}: ${complaint}")
    endif()
endfunction()
