#!/bin/sh
# Configures a build folder, first installing the libraries into .deps/ if the system lacks any.
# Usage: scripts/configure.sh BUILD_DIR [CMAKE_ARGUMENT...]
set -eu
cd "$(dirname "$0")/.."
build=$1
shift

have() { command -v "$1" >/dev/null 2>&1; }

system_suffices() {
    have cmake && have ninja &&
        cmake -S . -B "$build" -G Ninja "$@" >/dev/null 2>&1
}

if ! have "${CC:-cc}"; then
    echo "Diorama needs a C compiler: install GCC 12 or Clang 14, or later." >&2
    exit 1
fi
if [ ! -d .deps ]; then
    system_suffices "$@" && exit 0
    rm -rf "$build/CMakeCache.txt" "$build/CMakeFiles"
fi
scripts/install-libraries.sh "$PWD/.deps"
PATH="$PWD/.deps/bin:$PATH" cmake -S . -B "$build" -G Ninja -DCMAKE_PREFIX_PATH="$PWD/.deps" "$@"
