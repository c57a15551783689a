#!/bin/sh
# Opens the showcase, or draws it into a picture when there is no display.
# Usage: scripts/showcase.sh BUILD_DIR
set -eu
cd "$(dirname "$0")/.."
if [ "$(uname)" != Linux ] || [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then
    exec "$1/diorama" run examples/showcase
fi
"$1/diorama" run examples/showcase --headless --frames 150 --screenshot "$1/showcase.png"
echo "There is no display, so the showcase was drawn into $(cd "$1" && pwd)/showcase.png"
