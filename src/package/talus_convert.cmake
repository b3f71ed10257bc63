# talus_convert(TARGET <name> INPUT <file> OUTPUT <file> [DEPENDS <file>...] [ARGS <argument>...])
#
# Adds a target, built by default, that runs `talus convert INPUT OUTPUT ARGS` whenever the input,
# a file in DEPENDS, the arguments or the program have changed. INPUT and DEPENDS are relative to
# the current source folder, and OUTPUT to the current build folder.
#
# It runs talus::cli, or else TALUS_COMMAND where that is set, as a cross build needs.
function(talus_convert)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "TARGET;INPUT;OUTPUT" "DEPENDS;ARGS")
    if(DEFINED arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "talus_convert does not take: ${arg_UNPARSED_ARGUMENTS}")
    endif()
    foreach(keyword IN ITEMS TARGET INPUT OUTPUT)
        if(NOT DEFINED arg_${keyword})
            message(FATAL_ERROR "talus_convert needs ${keyword}")
        endif()
    endforeach()

    if(TALUS_COMMAND)
        set(program "${TALUS_COMMAND}")
    elseif(TARGET talus::cli)
        set(program "$<TARGET_FILE:talus::cli>")
    else()
        message(FATAL_ERROR "talus_convert needs the talus command: build Talus with "
            "TALUS_BUILD_EXAMPLES=ON, or set TALUS_COMMAND to the program's full path")
    endif()

    get_filename_component(input "${arg_INPUT}" ABSOLUTE)
    get_filename_component(output "${arg_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    get_filename_component(folder "${output}" DIRECTORY)
    add_custom_command(OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
        COMMAND "${program}" convert "${input}" "${output}" ${arg_ARGS}
        DEPENDS "${program}" "${input}" ${arg_DEPENDS}
        COMMENT "Converting ${arg_INPUT} to ${arg_OUTPUT}"
        VERBATIM)
    add_custom_target(${arg_TARGET} ALL DEPENDS "${output}")
endfunction()
