#!/bin/sh
# `diorama map render`: its flags, its exit statuses, and that a failure writes nothing.
set -eu
map=$DIO_SOURCE_DIR/examples/tilemap/garden.tmx
rm -f ./*.png

expect() {
    wanted=$1 text=$2 status=0
    shift 2
    "$DIO_BUILD_DIR/diorama" map "$@" >log 2>&1 || status=$?
    if [ $status != "$wanted" ] || { [ -n "$text" ] && ! grep -q -- "$text" log; }; then
        echo "map $*: status $status"
        cat log
        exit 1
    fi
}

size_of() {
    od -An -tu1 -j16 -N8 "$1" | awk '{ print $3 * 256 + $4 "x" $7 * 256 + $8 }'
}

expect 0 '' render "$map" -o plain.png
expect 0 '' render "$map" -o half.png --scale 0.5
expect 0 '' render "$map" -o later.png --at 400
expect 0 '' render "$map" -o again.png --at 1000
[ "$(size_of plain.png) $(size_of half.png)" = '896x448 448x224' ]
cmp plain.png again.png
if cmp -s plain.png later.png; then exit 1; fi

expect 0 --scale --help
expect 2 '-o FILE.png' render "$map"
expect 2 --scale render "$map" -o bad.png --scale 0
expect 1 'smaller --scale' render "$map" -o bad.png --scale 100
expect 1 missing.tmx render missing.tmx -o bad.png
[ ! -e bad.png ]
