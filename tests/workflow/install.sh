#!/bin/sh
# An installation serves after it has been moved, and with the checkout out of reach.
# Usage: install.sh CMAKE PKG_CONFIG CC
. "$(dirname "$0")/common.sh"
cmake=$1 pkg_config=$2 cc=$3

gives 0 "$cmake" --install "$DIO_BUILD_DIR" --prefix "$PWD/first place"
mkdir root
mv 'first place' root/engine
prefix=$PWD/root/engine
check test -z "$(grep -rlF "$DIO_SOURCE_DIR" "$prefix/lib/cmake" "$prefix/lib/pkgconfig")"

c_game
gives 0 "$cmake" -S bounce -B bounce/build -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_C_COMPILER="$cc"
gives 0 "$cmake" --build bounce/build
draws_as_built bounce/build/bounce

flags=$(PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig "$pkg_config" --cflags --libs diorama)
gives 0 "$cc" bounce/bounce.c $flags -o by-hand
draws_as_built ./by-hand
for program in by-hand bounce/build/bounce; do
    check test -z "$(ldd $program | grep -v "$prefix" | grep -F "$DIO_SOURCE_DIR")"
done
for header in "$prefix"/include/diorama/*.h; do
    gives 0 "$cc" -std=c11 -Wall -Werror -fsyntax-only -I "$prefix/include" -x c "$header"
done

bare_root root "$prefix/bin/diorama"
gives 0 in_root root /engine/bin/diorama new /tmp/game
gives 0 in_root root /engine/bin/diorama test /tmp/game
gives 0 in_root root /engine/bin/diorama pack /tmp/game -o /tmp/dist
if [ -f "$DIO_BUILD_DIR/web-runtime/files.txt" ]; then
    gives 0 in_root root /engine/bin/diorama pack /tmp/game --target web -o /tmp/web
    check cmp root/tmp/web/engine/diorama.wasm "$DIO_BUILD_DIR/web-runtime/engine/diorama.wasm"
fi
for program in /engine/bin/diorama-squad /engine/bin/diorama-prince /tmp/dist/game; do
    gives 0 in_root root $program --headless --frames 3 --screenshot /tmp/shot.png
    check rm root/tmp/shot.png
done
rm -r root
