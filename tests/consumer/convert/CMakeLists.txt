cmake_minimum_required(VERSION 3.22)
project(BakedGround LANGUAGES CXX)

find_package(Talus REQUIRED COMPONENTS core)
talus_convert(TARGET ground INPUT ground.toml OUTPUT models/ground.obj
    DEPENDS ground.raw ARGS --name "Home ground")
