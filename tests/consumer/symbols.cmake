# A host has its own copies of our dependencies, which must not meet ours; and it owns the Vulkan
# loader.
execute_process(COMMAND ${NM} --extern-only --demangle ${LIBRARY}
    OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)

if(NOT symbols MATCHES " T talus::")
    message(FATAL_ERROR "No symbols could be read from ${LIBRARY}")
endif()
set(foreign "stbi|toml::|nlohmann::|tinygltf::|vma[A-Z]|Vma[A-Z]|vk[A-Z]")
string(REGEX MATCHALL " [A-Za-z] (${foreign})[^\n]*" leaks "${symbols}")
if(leaks)
    message(FATAL_ERROR "${LIBRARY} shares these with its host: ${leaks}")
endif()
