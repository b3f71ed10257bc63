# Builds the libraries as on a machine that lacks the SDKs of the APIs in LACKS: those cannot be
# found, and their headers are errors. Nothing else differs from the whole build, so the sources are
# only preprocessed.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

string(REPLACE "+" ";" lacks ${LACKS})
set(build ${WORK}-without-${LACKS})
set(headers_vulkan vulkan/vulkan.h vulkan/vulkan_core.h vk_mem_alloc.h)
set(headers_opengl GL/gl.h GL/glcorearb.h GL/glext.h EGL/egl.h KHR/khrplatform.h)
set(hide_vulkan -DCMAKE_DISABLE_FIND_PACKAGE_Vulkan=ON -DTALUS_GLSLANG=no-such-program)
set(hide_opengl -DTALUS_OPENGL_HEADERS_INCLUDE_DIR=OFF)

file(REMOVE_RECURSE ${build})
set(hide "")
set(expected talus_core talus_io talus_opengl talus_vulkan)
foreach(api IN LISTS lacks)
    foreach(header IN LISTS headers_${api})
        file(WRITE ${build}/absent/${header} "#error This machine lacks ${header}\n")
    endforeach()
    list(APPEND hide ${hide_${api}})
    list(REMOVE_ITEM expected talus_${api})
endforeach()

execute_process(COMMAND_ERROR_IS_FATAL ANY
    COMMAND ${CMAKE_COMMAND} -S ${SOURCE} -B ${build} -G ${GENERATOR} --no-warn-unused-cli
        -DCMAKE_CXX_COMPILER=${COMPILER} "-DCMAKE_PREFIX_PATH=${OTHER_PREFIXES}"
        -DCMAKE_CXX_COMPILER_LAUNCHER= -DTALUS_VMA_INCLUDE_DIR=${VMA_FOLDER}
        -DCMAKE_BUILD_TYPE=Preprocess "-DCMAKE_CXX_FLAGS_PREPROCESS=-E -dM -I\"${build}/absent\""
        -DTALUS_BUILD_EXAMPLES=OFF -DTALUS_BUILD_TESTS=OFF ${hide})
run(${CMAKE_COMMAND} --build ${build})

file(GLOB_RECURSE libraries ${build}/*.a)
list(TRANSFORM libraries REPLACE "^.*/lib(.*)\\.a$" "\\1")
list(SORT libraries)
if(NOT libraries STREQUAL expected)
    message(FATAL_ERROR "It built ${libraries}, and not ${expected}")
endif()
