# Undoes what add_subdirectory lets pass between a host and us.

# CMake gives our version to a host that has none.
if(host_version STREQUAL "")
    foreach(part IN ITEMS "" _MAJOR _MINOR _PATCH _TWEAK)
        unset(CMAKE_PROJECT_VERSION${part} CACHE)
    endforeach()
endif()

# The libraries are the same as installed ones, whatever GLM does in the host's own sources.
get_directory_property(definitions COMPILE_DEFINITIONS)
list(FILTER definitions EXCLUDE REGEX "^GLM_FORCE_")
set_directory_properties(PROPERTIES COMPILE_DEFINITIONS "${definitions}")
