include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

set(source "${WORK}/convert source")
set(model ${WORK}/convert/models/ground.obj)

# Square heights of one byte each, whose letters are their metres: A is 65.
function(write_scene)
    file(WRITE ${source}/ground.toml "[[terrain]]\nheightmap = 'ground.raw'\nraw_type = 'u8'\n"
        "height_range = [0, 255]\n" ${ARGN})
endfunction()

function(expect_after_build text)
    run(${CMAKE_COMMAND} --build ${WORK}/convert --config ${CONFIG})
    file(READ ${model} content)
    if(NOT content MATCHES "${text}")
        message(FATAL_ERROR "${model} lacks \"${text}\":\n${content}")
    endif()
    # Some file systems keep times in whole seconds.
    run(${CMAKE_COMMAND} -E sleep 1)
endfunction()

file(COPY ${CMAKE_CURRENT_LIST_DIR}/convert/ DESTINATION ${source})
file(WRITE ${source}/ground.raw AAAA)
write_scene()
build_host(convert ${source})
expect_after_build("Home ground.*v 0.5 65 0.5")

file(APPEND ${model} "# untouched\n")
expect_after_build("untouched")

file(WRITE ${source}/ground.raw BBBB)
expect_after_build("v 0.5 66 0.5")

write_scene("spacing = 4\n")
expect_after_build("v 2 66 2")
