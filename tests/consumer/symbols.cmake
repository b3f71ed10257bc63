# A host has its own stb, toml++ and VMA, which must not meet ours; and it owns the Vulkan loader.
execute_process(COMMAND ${NM} --extern-only --demangle ${LIBRARY}
    OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)

if(NOT symbols MATCHES " T talus::")
    message(FATAL_ERROR "No symbols could be read from ${LIBRARY}")
endif()
string(REGEX MATCHALL " [A-Za-z] (stbi|toml::|vma[A-Z]|Vma[A-Z]|vk[A-Z])[^\n]*" leaks "${symbols}")
if(leaks)
    message(FATAL_ERROR "${LIBRARY} shares these with its host: ${leaks}")
endif()
