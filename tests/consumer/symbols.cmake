# A host has its own copies of our dependencies, which must not meet ours; and it owns the Vulkan
# loader and OpenGL. LIBRARY is static, or else SHARED is 1.

function(read variable)
    execute_process(COMMAND ${ARGN} ${LIBRARY} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    set(${variable} "${text}" PARENT_SCOPE)
endfunction()

function(refuse text pattern what)
    string(REGEX MATCH "${pattern}[^\n]*" found "${text}")
    if(found)
        message(SEND_ERROR "${LIBRARY} ${what}:${found}")
    endif()
endfunction()

set(list_symbols ${NM} --extern-only --demangle)
if(SHARED)
    list(APPEND list_symbols --dynamic)
endif()
read(defined ${list_symbols} --defined-only)
read(imported ${list_symbols} --undefined-only)
if(NOT defined MATCHES " T talus::")
    message(FATAL_ERROR "No symbols could be read from ${LIBRARY}")
endif()

# Anywhere in a name, as the instances of templates count too.
set(embedded "[ <(](stbi|stb_|[vV]ma[A-Z]|toml::|nlohmann::|tinygltf::)")
refuse("${defined}${imported}" "${embedded}" "shares with its host")
refuse("${defined}" " [A-Za-z] (png_|inflate|deflate)" "defines")
refuse("${defined}${imported}" " [A-Za-z] vk[A-Z]" "shares with the Vulkan loader")
refuse("${defined}${imported}" " [A-Za-z] e?gl[A-Z]" "shares with OpenGL")

# The host's GLM_FORCE_* macros change what these do, but not their names.
refuse("${defined}" "glm::(qua<|lookAt|[a-zA-Z]*[pP]erspective|ortho|frustum|project|unProject)"
    "could be given its host's")

if(SHARED)
    refuse("${defined}" "talus_(toml|nlohmann|tinygltf)" "exports")
    read(headers ${OBJDUMP} --private-headers)
    if(NOT headers MATCHES "NEEDED")
        message(FATAL_ERROR "The dependencies of ${LIBRARY} could not be read")
    endif()
    refuse("${headers}" " NEEDED +lib(vulkan|GL|OpenGL|EGL)" "links a graphics API")
endif()
refuse(" ${LINKS}" " [^\n]*(Vulkan::Vulkan|OpenGL::|(lib|-l)(vulkan|GL|EGL))"
    "makes its host link a graphics API")
