#!/bin/sh
# Runs the tests under AddressSanitizer and UndefinedBehaviorSanitizer, or those of the threaded
# code under ThreadSanitizer. Each has a build folder of its own.
# Usage: scripts/sanitize.sh address|thread [CTEST_ARGUMENT...]
set -eu
cd "$(dirname "$0")/.."
kind=${1:-}
case $kind in
address)
    sanitizers=address,undefined,float-cast-overflow
    targets="all tests"
    # The first two compile programs of their own, with no sanitizer.
    choice="--exclude-regex _neon$|z80 --label-exclude slow"
    ;;
thread)
    sanitizers=thread
    targets="test_base test_gfx_neon test_gfx_occlusion test_gfx_shortcuts
        test_light_neon test_real2d_renderers"
    choice="--tests-regex ^(base|gfx_(occlusion|shortcuts)|(gfx|light)_same_bytes|real2d_renderers)$"
    ;;
*)
    echo "usage: $0 address|thread [CTEST_ARGUMENT...]" >&2
    exit 2
    ;;
esac
shift

build=build-$kind
make "$build/configured" BUILD="$build" \
    CMAKE_FLAGS="-DCMAKE_C_FLAGS_RELEASE=-O1 -DDIO_SANITIZE=$sanitizers"
export PATH="$PWD/.deps/bin:$PATH"
cmake --build "$build" --target $targets
export LSAN_OPTIONS="suppressions='$PWD/tests/support/leaks.supp':print_suppressions=0"
# The sanitizers of GCC 12 cannot start under the wide address randomisation of recent kernels.
fixed=$(setarch -R true 2>/dev/null && echo "setarch -R" || true)
$fixed scripts/test.sh "$build" $choice "$@"
