set(source ${SHADERS}/${STAGE})
execute_process(COMMAND ${GLSLANG} -G -I${SHADERS} -o opengl.${STAGE}.spv ${source}
    COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${GLSLANG} -E -DTALUS_VARIANT=0xFFFFu -I${SHADERS} ${source}
    OUTPUT_FILE opengl.${STAGE} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${GLSLANG} opengl.${STAGE} COMMAND_ERROR_IS_FATAL ANY)
