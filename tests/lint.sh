#!/usr/bin/env bash
# Checks C++ files with clang-format and clang-tidy: the ones given, or else all.
#
#     tests/lint.sh [--build FOLDER] [FILE...]
#
# clang-tidy needs a finished build, for its compile commands and generated headers. The default is
# build/release, which tests/run.sh makes. `third_party/install.sh lint` installs both tools.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build/release
if [[ ${1:-} == --build ]]; then
    build=${2:?--build needs a folder}
    shift 2
fi
if [[ ! -f $build/compile_commands.json ]]; then
    echo "$build has no compile_commands.json: run tests/run.sh first." >&2
    exit 1
fi

files=("$@")
if ((${#files[@]} == 0)); then
    mapfile -d '' files < <(find "$root"/{include,src,backends,examples,tests} \
        -name build -prune -o \( -name '*.h' -o -name '*.cpp' \) -print0)
fi

status=0
clang-format-19 --dry-run --Werror "${files[@]}" || status=1

# Headers are checked through the sources that include them.
for file in "${files[@]}"; do
    if [[ $file == *.cpp ]]; then
        printf '%s\0' "$file"
    fi
done | xargs -0 --no-run-if-empty -n 1 -P "$(getconf _NPROCESSORS_ONLN)" \
    clang-tidy-19 -p "$build" --quiet --extra-arg=-fno-caret-diagnostics || status=1
exit $status
