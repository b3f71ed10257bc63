#!/usr/bin/env bash
# Fuzzes the readers of files, starting from the files that their tests make.
#
#     tests/fuzz/run.sh [SECONDS] [TARGET...]
#
# By default it runs each target for 600 seconds. TALUS_IO_TESTS may name a talus_io_tests that is
# already built. What a run learns and finds is kept in build/fuzz/TARGET.
set -euo pipefail

declare -A endings=(
    [scene]=".toml"
    [wavefront]=".obj"
    [gltf]=".gltf .glb"
    [geotiff]=".tif .tiff"
    [ascii_grid]=".asc"
    [bitmaps]=".pgm .bmp .tga .raw .r8 .r16 .r32 .hgt .jpg .png .exr"
    [world]="" # It makes its own seeds.
)
seconds=600
if [[ ${1:-} =~ ^[0-9]+$ ]]; then
    seconds=$1
    shift
fi
(($# > 0)) || set -- "${!endings[@]}"
for target; do
    if [[ ! -v endings[$target] ]]; then
        echo "There is no target $target. There are: ${!endings[*]}" >&2
        exit 2
    fi
done

tests=$(realpath -m "${TALUS_IO_TESTS:-$(dirname "${BASH_SOURCE[0]}")/../../build/release/bin/talus_io_tests}")
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
cmake --preset fuzz
cmake --build --preset fuzz
if [[ ! -v TALUS_IO_TESTS ]]; then
    cmake --preset release
    cmake --build --preset release --target talus_io_tests
fi

mkdir -p build/fuzz/seeds
TALUS_FUZZ_SEEDS=$PWD/build/fuzz/seeds "$tests" --gtest_brief=1
# The words that the readers look for.
grep -rhoE '"[A-Za-z_.+-]{2,24}"' src/io | sort -u >build/fuzz/words.dict

status=0
for target; do
    folder=build/fuzz/$target
    mkdir -p "$folder/corpus"
    for ending in ${endings[$target]}; do
        find build/fuzz/seeds -name "*$ending" -exec cp -t "$folder/corpus" {} +
    done
    program=build/fuzz/bin/talus_fuzz
    [[ $target != world ]] || program+=_world
    TALUS_FUZZ_ENDINGS=" ${endings[$target]} " TALUS_FUZZ_SEEDS=$folder/corpus "$program" "$folder/corpus" \
        -max_total_time="$seconds" -max_len=16384 -timeout=20 -malloc_limit_mb=512 \
        -dict=build/fuzz/words.dict -artifact_prefix="$folder/" -print_final_stats=1 || status=1
done
exit $status
