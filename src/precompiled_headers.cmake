# With TALUS_PRECOMPILE_HEADERS, the system's headers are parsed once and not for every source.
# None of our own is among them, so changing one rebuilds no more than it otherwise would.

# Lets ccache see that the target's sources use precompiled headers.
function(talus_show_headers_to_ccache target)
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>)
endfunction()

# Precompiles the common headers for `target`, and those that follow.
function(talus_precompile_headers target)
    if(TALUS_PRECOMPILE_HEADERS)
        target_precompile_headers(${target} PRIVATE <algorithm> <array> <cmath> <functional> <map>
            <memory> <memory_resource> <numeric> <optional> <span> <string> <variant> <vector>
            <glm/glm.hpp> ${ARGN})
        talus_show_headers_to_ccache(${target})
    endif()
endfunction()

# Makes a target that only holds precompiled headers, for all others that have the same flags.
function(talus_add_shared_headers target)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
    file(CONFIGURE OUTPUT ${source} CONTENT "")
    add_library(${target} OBJECT EXCLUDE_FROM_ALL ${source})
    talus_set_warnings(${target})
    target_link_libraries(${target} PRIVATE glm::glm)
    talus_precompile_headers(${target} ${ARGN})
endfunction()

# Gives `target` the headers of such an `owner`.
function(talus_reuse_headers target owner)
    if(TALUS_PRECOMPILE_HEADERS)
        target_precompile_headers(${target} REUSE_FROM ${owner})
        talus_show_headers_to_ccache(${target})
    endif()
endfunction()
