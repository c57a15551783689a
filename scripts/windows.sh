#!/bin/sh
# Builds for Windows with MinGW, into BUILD_DIR/windows. BUILD_DIR is a native build. The other
# libraries are compiled into $DIO_WINDOWS_TOOLS, or else .deps-windows/.
#
# Usage: scripts/windows.sh BUILD_DIR PREFIX   the programs, and the runtime for `diorama pack`.
#                                              PREFIX has SDL3 and QuickJS for MinGW.
#        scripts/windows.sh BUILD_DIR --test   everything, without those two, and its tests in Wine
set -eu
cd "$(dirname "$0")/.."
build=$(cd "$1" && pwd)
tools=${DIO_WINDOWS_TOOLS:-$PWD/.deps-windows}
toolchain=$PWD/windows/Toolchain.cmake
setting() { sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"; }

fail() {
    echo "$1" >&2
    exit 1
}
command -v x86_64-w64-mingw32-windres >/dev/null ||
    fail "The Windows build needs MinGW-w64: on Debian, g++-mingw-w64-x86-64-posix."

# stand_in NAME PACKAGE LIBRARY HEADERS... makes a library with the calls of a native one, each of
# which ends the program as a skipped test.
stand_in() {
    name=$1 package=$2 library=$3 folder=$tools/stand-ins
    shift 3
    [ ! -f "$folder/lib/lib$name.a" ] || return 0
    mkdir -p "$folder/lib/pkgconfig" "$folder/include"
    cp -r "$@" "$folder/include"
    {
        echo "int puts(const char *); void exit(int);"
        echo "static void lack(void) { puts(\"skipped: it needs $name\"); exit(77); }"
        nm --defined-only $([ "${library##*.}" = a ] || echo -D) "$library" |
            sed -nE 's/.* T (_*(SDL|JS|js|pixman)_[A-Za-z0-9_]*).*/void \1(void) { lack(); }/p' | sort -u
    } | x86_64-w64-mingw32-gcc-posix -x c -c - -o "$folder/$name.o"
    x86_64-w64-mingw32-ar rcs "$folder/lib/lib$name.a" "$folder/$name.o"
    describe "$name" "$folder" >"$folder/lib/pkgconfig/$package.pc"
}
describe() {
    printf 'Name: %s\nDescription:\nVersion: 99\nCflags: -I"%s/include"\nLibs: -L"%s/lib" -l%s\n' \
        "$1" "$2" "$2" "$1"
}

# Only the benchmark uses pixman.
stand_in pixman-1 pixman-1 "$(setting pkgcfg_lib_PIXMAN_pixman-1)" "$(setting PIXMAN_INCLUDEDIR)"/pixman-1/*
if [ "${2:-}" = --test ]; then
    stand_in SDL3 sdl3 "$(setting pkgcfg_lib_SDL3_SDL3)" "$(setting SDL3_INCLUDEDIR)/SDL3"
    stand_in quickjs quickjs "$(setting DIO_QUICKJS_LIBRARY)" "$(setting DIO_QUICKJS_INCLUDE)/quickjs.h"
    prefix=$tools/stand-ins out=$build/windows-test
    set -- -DDIO_WERROR=ON -DCMAKE_C_FLAGS_RELEASE=-O1 -DCMAKE_CROSSCOMPILING_EMULATOR=wine
else
    [ -f "${2:-}/include/SDL3/SDL.h" ] && [ -n "$(find "$2" -name libquickjs.a)" ] ||
        fail "Name a folder with MinGW builds of SDL3 and QuickJS: make windows WINDOWS_PREFIX=DIR"
    prefix=$(cd "$2" && pwd) out=$build/windows
    set -- -DDIO_WINDOWS_RUNTIME="$build/windows-runtime"
fi

scripts/library-sources.sh "$tools/src" cmocka flac libogg libsndfile libvorbis mpg123 opus opusfile
cmake -S windows -B "$tools/build" -G Ninja --toolchain "$toolchain" -DDIO_LIBRARY_SOURCES="$tools/src" \
    -DCMAKE_INSTALL_PREFIX="$tools/prefix" -DCMAKE_INSTALL_MESSAGE=NEVER \
    -DCMAKE_C_COMPILER_LAUNCHER="$(setting CMAKE_C_COMPILER_LAUNCHER)" >/dev/null
cmake --build "$tools/build" --target install -- -k 0

# SDL's own description would make every program one with no console.
mkdir -p "$out/pkgconfig"
describe SDL3 "$prefix" >"$out/pkgconfig/sdl3.pc"
packages="$out/pkgconfig:$tools/prefix/lib/pkgconfig:$tools/stand-ins/lib/pkgconfig"
archive=$tools/prefix/lib/libdependencies.a
cmake -S . -B "$out" -G Ninja --toolchain "$toolchain" -DCMAKE_PREFIX_PATH="$prefix;$tools/prefix" \
    -DPKG_CONFIG_USE_CMAKE_PREFIX_PATH=OFF -DDIO_DEFAULT_FONT="$(setting DIO_DEFAULT_FONT)" \
    -DDIO_PKG_CONFIG_FOLDERS="$packages" -DDIO_NATIVE_LICENCES="$build/runtime/licenses" \
    -DDIO_HARFBUZZ_INCLUDE="$tools/prefix/include" -DDIO_HARFBUZZ="$archive" \
    -DDIO_HARFBUZZ_RASTER="$archive" -DZLIB_LIBRARY="$archive" \
    -DCMAKE_C_COMPILER_LAUNCHER="$(setting CMAKE_C_COMPILER_LAUNCHER)" "$@" >/dev/null

if [ "$prefix" != "$tools/stand-ins" ]; then
    cmake --build "$out" --target diorama-cli diorama-prince diorama-squad windows-runtime
    cp "$build"/windows-runtime/*.dll "$out"
    exit 0
fi
cmake --build "$out" --target all tests windows-runtime -- -k 0
tests/windows/wine.sh "$build" "$out" "$tools"
