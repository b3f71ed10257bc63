# Gives `target` the engine's macros, and two headers: talus_headers.h includes all that are in the
# folders that follow, and standard_headers.h what those take from the standard library.
function(give_hostile_habits target)
    set(ours "")
    set(standard "")
    foreach(folder IN LISTS ARGN)
        file(GLOB_RECURSE headers RELATIVE ${folder} ${folder}/talus/*.h)
        foreach(header IN LISTS headers)
            list(APPEND ours "#include <${header}>")
            file(STRINGS ${folder}/${header} lines REGEX "^#include <[a-z_]+>$")
            list(APPEND standard ${lines})
        endforeach()
    endforeach()
    foreach(lines IN ITEMS ours standard)
        list(REMOVE_DUPLICATES ${lines})
        list(JOIN ${lines} "\n" ${lines})
    endforeach()
    file(CONFIGURE OUTPUT talus_headers.h CONTENT "${ours}\n")
    file(CONFIGURE OUTPUT standard_headers.h CONTENT "${standard}\n")

    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
    # With GCC and Clang, GLM aligns nothing unless it may use intrinsics.
    target_compile_definitions(${target} PRIVATE VK_NO_PROTOTYPES
        GLM_FORCE_LEFT_HANDED GLM_FORCE_DEPTH_ZERO_TO_ONE GLM_FORCE_QUAT_DATA_WXYZ
        GLM_FORCE_DEFAULT_ALIGNED_GENTYPES GLM_FORCE_INTRINSICS)
endfunction()
