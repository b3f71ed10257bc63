include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

build_host(hostile ${CMAKE_CURRENT_LIST_DIR}/hostile
    -DVMA_FOLDER=${VMA_FOLDER} -DSTB_FOLDER=${STB_FOLDER})
set(build ${CMAKE_COMMAND} --build ${WORK}/hostile --config ${CONFIG} --target)
run(${build} harmless_macros)

function(expect_refusal target words)
    execute_process(COMMAND ${build} ${target}
        RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
    if(status EQUAL 0 OR NOT output MATCHES "Talus [^\n]*${words}")
        message(FATAL_ERROR "${target} should not compile, and name ${words}:\n${output}")
    endif()
endfunction()

expect_refusal(ctor_init GLM_FORCE_CTOR_INIT)
expect_refusal(size_t_length GLM_FORCE_SIZE_T_LENGTH)
expect_refusal(swizzle GLM_FORCE_SWIZZLE)
expect_refusal(late_packing "#pragma pack")

# What was just shown for one header must hold for all.
file(GLOB_RECURSE headers ${prefix}/include/*.h)
foreach(header IN LISTS headers)
    file(READ ${header} content)
    if(content MATCHES "\n(struct|class) [^;\n]*{" AND NOT content MATCHES "<talus/packing_check.h>")
        message(FATAL_ERROR "${header} defines a struct, and must include <talus/packing_check.h>")
    endif()
endforeach()

run_drawing_host(hostile)
