#!/usr/bin/env bash
# Runs all tests, and tells how much of each library they reach.
#
#     tests/coverage.sh [-DOPTION=VALUE...]
#
# build/coverage/lines.txt then has every line with the number of times that it ran.
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/.."
build=build/coverage

third_party/install.sh lint
rm -rf $build/counts
status=0
tests/run.sh --preset coverage "$@" || status=$?

llvm-profdata-19 merge -sparse $build/counts/*.profraw -o $build/counts/all.profdata
mapfile -t libraries < <(find $build -name 'libtalus_*.so' -not -path '*/consumer/*' | sort)
counted=(-instr-profile $build/counts/all.profdata -ignore-filename-regex '/(build|[.]cache)/')

llvm-cov-19 show "${counted[@]}" -show-instantiations=false "${libraries[@]/#/-object=}" \
    >$build/lines.txt
printf '\n%-20s %10s %10s %10s\n' Library Functions Lines Branches
for library in "${libraries[@]}"; do
    llvm-cov-19 report "${counted[@]}" "$library" |
        awk -v name="${library##*/}" '/^TOTAL/ { printf "%-20s %10s %10s %10s\n", name, $7, $10, $13 }'
done
exit $status
