#!/bin/sh
# Runs the Windows build's tests under Wine, and holds its games to the native ones.
# Usage: wine.sh NATIVE_BUILD WINDOWS_BUILD TOOLS. scripts/windows.sh calls it.
set -eu
native=$1 windows=$2 source=$(cd "$(dirname "$0")/../.." && pwd)
command -v wine >/dev/null || { echo "Wine is missing, so nothing is run." && exit 1; }
export LC_ALL=C.UTF-8 WINEPREFIX="$3/wine" WINEDEBUG=-all WINEPATH="Z:$3/prefix/bin" \
    WINEDLLOVERRIDES='mscoree,mshtml=;winedbg.exe=d;winemenubuilder.exe=d'
unset DISPLAY
mkdir -p "$WINEPREFIX"
wineserver -p || true # one may be running
trap 'wineserver -k' EXIT
wine wineboot --init >/dev/null 2>&1

work="$windows/scratch/Игры/моя игра"
rm -rf "$work"
mkdir -p "$work"
cd "$work"
# alike PROGRAM ARGUMENT... demands the same words from both builds.
alike() {
    program=$1
    shift
    "$native/$program" "$@" >native.txt
    wine "$windows/$program.exe" "$@" >windows.txt
    tr -d '\r' <windows.txt | diff native.txt -
}

# A replay fails at the first tick whose state hash differs.
for program in diorama-squad example-bounce; do
    "$native/$program" --headless --frames 600 --record запись.replay --screenshot native.png >native.txt
    wine "$windows/$program.exe" --headless --replay запись.replay --screenshot "Z:$work/кадр.png" >windows.txt
    cmp native.png кадр.png
done
cp "$source/games/prince/campaign/solutions/4.trace" ход.trace
alike diorama-prince --trace ход.trace
"$native/diorama" new сад >/dev/null
"$native/diorama" map render сад/art/garden.tmx -o native.png
wine "$windows/diorama.exe" map render 'сад\art\garden.tmx' -o карта.png
cmp native.png карта.png
! wine "$windows/diorama.exe" map render сад/art/garden.tmx -o САД/ART/GARDEN.PNG 2>refused.txt
grep -q 'was read by this run' refused.txt

# The second is there after `make windows`.
for runtime in "$windows/windows-runtime" "$native/windows-runtime"; do
    [ "$runtime" = "$windows/windows-runtime" ] || [ -f "$runtime/files.txt" ] || continue
    (cd "$(mktemp -d -p .)" && "$source/tests/windows/pack.sh" "$native" "$runtime")
done

ctest --test-dir "$windows" --output-on-failure -j "$(nproc)" -LE slow -R "${DIO_WINE_TESTS:-.}" |
    grep -v Disabled >ctest.txt || true
cat ctest.txt
grep -q '100% tests passed' ctest.txt
