# minimal/ and opengl/ are projects of their own, which are built against an installed Talus.
add_subdirectory(sample)
add_subdirectory(program)
add_subdirectory(cli)
add_subdirectory(deferred)
add_subdirectory(physics)
add_subdirectory(viewer)
