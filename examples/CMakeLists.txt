# minimal/ is a project of its own, which is built against an installed Talus.
add_subdirectory(common)
add_subdirectory(sample)
