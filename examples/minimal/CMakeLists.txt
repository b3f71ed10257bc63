# A project of its own, built against an installed Talus:
#
#     cmake -B build -DCMAKE_PREFIX_PATH=/where/talus/is/installed
#     cmake --build build
#     build/minimal [heights.png]

cmake_minimum_required(VERSION 3.22)
project(TalusMinimal LANGUAGES CXX)

find_package(Talus 1 REQUIRED COMPONENTS io vulkan)
find_package(Vulkan REQUIRED) # For the loader, which Talus leaves to its host.

add_executable(minimal main.cpp gpu.cpp)
target_compile_features(minimal PRIVATE cxx_std_20)
target_link_libraries(minimal PRIVATE talus::vulkan talus::io Vulkan::Vulkan)
