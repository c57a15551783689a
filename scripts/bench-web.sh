#!/bin/sh
# Times drawing in Chromium against the desktop with SSE4, after scripts/web.sh has built the engine.
# Usage: scripts/bench-web.sh BUILD_DIR [SCENE...]    the scene "lantern" is The Last Lantern
set -eu
DIO_BUILD_DIR=$(cd "$1" && pwd)
DIO_SOURCE_DIR=$(cd "$(dirname "$0")/.." && pwd)
export DIO_BUILD_DIR DIO_SOURCE_DIR
shift
EM_BINARYEN_ROOT="${DIO_WEB_TOOLS:-$DIO_SOURCE_DIR/.deps-web}/binaryen" \
    cmake --build "$DIO_BUILD_DIR/web" --target diorama-bench
cd "$DIO_BUILD_DIR/web/bench"
exec "$DIO_SOURCE_DIR/tests/web/run.sh" ../../bench/web/race.js "$@"
