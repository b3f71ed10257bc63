# A project of its own, built against an installed Talus:
#
#     cmake -B build -DCMAKE_PREFIX_PATH=/where/talus/is/installed
#     cmake --build build
#     build/opengl [picture.png]

cmake_minimum_required(VERSION 3.22)
project(TalusOpenGl LANGUAGES CXX)

find_package(Talus 1 REQUIRED COMPONENTS opengl io)
find_package(glfw3 3.3 CONFIG REQUIRED)
find_package(OpenGL REQUIRED) # For the host's own few calls. Talus links none of it.

add_executable(opengl main.cpp)
target_compile_features(opengl PRIVATE cxx_std_20)
target_link_libraries(opengl PRIVATE talus::opengl talus::io glfw OpenGL::GL)
