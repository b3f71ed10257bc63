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

# Most of the time goes to headers, so a few sources are read as one. If that finds anything, be it
# only a name that two of them use, each is checked alone, and that decides.
check_together() {
    local run=("$tidy" -p "$commands" --quiet --config-file=.clang-tidy
        --extra-arg=-fno-caret-diagnostics --extra-arg=-Wno-unknown-warning-option)
    local others=() file
    for file in "${@:2}"; do
        others+=(--extra-arg=-include "--extra-arg=$file")
    done
    if (($# > 1)); then
        "${run[@]}" "${others[@]}" "$1" &>/dev/null && return
        echo "Checking one by one: ${*##*/}" >&2
    fi
    printf '%s\0' "$@" | xargs -0 -n 1 "${run[@]}"
}
export -f check_together
export tidy commands

# Headers are checked through the sources that include them. Each line is a group of one target.
for file in "${files[@]}"; do
    [[ $file == *.cpp ]] || continue
    path=$(realpath --relative-to="$root" "$file")
    if target=$(grep -F -m 1 "/$path\"" "$build/compile_commands.json" | grep -o 'CMakeFiles/[^/]*'); then
        echo "$target $path"
    elif unity=$(grep -rlF --include='unity_*.cxx' --exclude-dir=consumer "/$path\"" "$build"); then
        echo "$unity $(realpath --relative-to="$root" "$unity")"
    else
        echo "clang-tidy passes over $file, which is not in this build." >&2
    fi
done | sort -ru | awk '
    $1 != target || count == 6 { if (NR > 1) print ""; count = 0 }
    { printf "%s%s", count++ ? " " : "", $2; target = $1 }
    END { if (NR > 0) print "" }' |
    (cd "$root" && xargs --no-run-if-empty -L 1 -P "$(getconf _NPROCESSORS_ONLN)" \
        bash -c 'check_together "${@/#/$PWD/}"' -) || status=1
exit $status
