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

tidy=$root/.cache/clang-tidy/bin/clang-tidy
if [[ ! -x $tidy ]]; then
    tidy=clang-tidy-19
fi

# clang-tidy cannot read GCC's precompiled headers, and without them it finds missing includes.
commands=$(mktemp -d)
trap 'rm -r "$commands"' EXIT
sed -E 's/ -fpch-preprocess//g; s/ -Winvalid-pch -include .*cmake_pch\.hxx(\\")?//' \
    "$build/compile_commands.json" >"$commands/compile_commands.json"

# Headers are checked through the sources that include them.
for file in "${files[@]}"; do
    if [[ $file != *.cpp ]]; then
        continue
    elif grep -qF "/$(realpath --relative-to="$root" "$file")\"" "$build/compile_commands.json"; then
        printf '%s\0' "$file"
    else
        echo "clang-tidy passes over $file, which is not in this build." >&2
    fi
done | xargs -0 --no-run-if-empty -n 1 -P "$(getconf _NPROCESSORS_ONLN)" \
    "$tidy" -p "$commands" --quiet --extra-arg=-fno-caret-diagnostics || status=1
exit $status
