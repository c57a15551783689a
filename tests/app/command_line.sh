#!/bin/sh
# The common flags and exit statuses, with no display and no environment.
set -eu
probe=$DIO_BUILD_DIR/tests/app_probe
bounce=$DIO_BUILD_DIR/example-bounce

# expect STATUS TEXT COMMAND...
expect() {
    wanted=$1 text=$2 status=0
    shift 2
    env -i "$@" >output 2>&1 || status=$?
    [ "$status" = "$wanted" ] && grep -qF -- "$text" output && return
    echo "$*: wanted status $wanted and \"$text\", got status $status and:"
    cat output
    exit 1
}

expect 0 'title a=b rate 2.5 [one] [--two]' "$probe" --title=a=b one --rate 2.5 --headless --frames=1 -- --two
expect 0 'frame 33x44' "$probe" --headless --frames 1 --size 33X44 --simd=Scalar --backend SOFT --threads 3 -t x
expect 0 '-t, --title TEXT' "$probe" --frames 1 --help
expect 0 'probe 0.' "$probe" --version
expect 2 'unknown option --frame' "$probe" --frame 3
expect 2 '--record needs a value' "$probe" --record --headless
expect 2 '--frames needs a value' "$probe" --frames
expect 2 '--headless takes no value' "$probe" --headless=no
expect 2 'unexpected argument "c"' "$probe" a b c
expect 2 'cannot be used together' "$probe" --record a --replay b
for value in 0 -1 3x 1.5 99999999999999999999; do
    expect 2 '--frames takes a whole number' "$probe" --frames $value
done
for value in 640 640x 0x9 9x-1 9x9x9 99999x1; do expect 2 '--size takes WxH' "$probe" --size $value; done
expect 2 '--rate takes a number from 1 to 1000' "$probe" --rate nan
expect 2 '--backend takes' "$probe" --backend metal
expect 2 '--simd takes' "$probe" --simd mmx
expect 2 'unknown option --size' "$bounce" --size 9x9
expect 1 'absent: cannot open' "$probe" --headless --replay absent
[ "$(uname)" != Linux ] || expect 1 'there is no display' "$probe" --frames 1

expect 0 'diorama 0.' "$DIO_BUILD_DIR/diorama" --version
expect 0 'Commands:' "$DIO_BUILD_DIR/diorama" --help
expect 2 'Usage:' "$DIO_BUILD_DIR/diorama"
expect 2 'is not a command' "$DIO_BUILD_DIR/diorama" walk

# A replay in a fresh process brings its seed, and gives the same picture on other kernels.
"$bounce" --headless --seed 9 --frames 40 --record run.replay --screenshot recorded.png
"$bounce" --headless --replay run.replay --screenshot replayed.png --simd scalar --threads 1
"$bounce" --headless --frames 40 --screenshot other.png
cmp recorded.png replayed.png
! cmp -s recorded.png other.png
