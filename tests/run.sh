#!/usr/bin/env bash
# Installs what is missing, builds, and runs all tests.
#
#     tests/run.sh [--preset NAME] [-DOPTION=VALUE...]
#
# The preset is "release" unless another one of CMakePresets.json is named.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
preset=release
if [[ ${1:-} == --preset ]]; then
    preset=${2:?--preset needs a name}
    shift 2
fi

packages=tests
if [[ $preset == mingw* ]]; then
    packages=mingw
fi
"$root/third_party/install.sh" $packages
if command -v ccache >/dev/null; then
    export CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER:-ccache}
    # Without this, ccache keeps nothing that uses a precompiled header.
    export CCACHE_SLOPPINESS=${CCACHE_SLOPPINESS:-pch_defines,time_macros}
fi
cmake -S "$root" --preset "$preset" "$@"

cd "$root"
cmake --build --preset "$preset"
ctest --preset "$preset" --parallel "$(getconf _NPROCESSORS_ONLN)"
