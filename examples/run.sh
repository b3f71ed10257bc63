#!/usr/bin/env bash
# Installs what is missing, builds the examples and opens the viewer. With no display it renders
# a picture instead.
#
#     examples/run.sh [INPUT] [FLAGS...]
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build/examples

"$root/third_party/install.sh" examples
cmake -S "$root" --preset examples --log-level=WARNING
cmake --build "$build"

if [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; then
    exec "$build/bin/talus-viewer" "$@"
fi
echo "There is no display, so a picture is rendered instead."
"$build/bin/talus" render "$@" -o "$build/talus.png"
echo "The picture is $build/talus.png"
