#!/bin/sh
# Runs diorama-squad as a user does. With "gpu", checks only that renderer.
set -eu
squad=$DIO_BUILD_DIR/diorama-squad
own=$DIO_SOURCE_DIR/tests/squad/version-1.map
unset DISPLAY WAYLAND_DISPLAY
export XDG_DATA_HOME="$PWD/data"

# fails STATUS TEXT ARGUMENT...
fails() {
    wanted=$1 text=$2 status=0
    shift 2
    "$squad" "$@" >out 2>&1 || status=$?
    [ "$status" = "$wanted" ] && grep -q -- "$text" out && return
    echo "$*: status $status, and:"
    cat out
    exit 1
}

"$squad" --headless --seed 7 --frames 240 >blind
if [ "${1:-}" = gpu ]; then
    "$squad" --headless --frames 1 --backend gpu >out 2>&1 || {
        echo "skipped: there is no GPU driver"
        exit 77
    }
    "$squad" --headless --seed 7 --frames 240 --backend gpu --screenshot gpu.png | diff blind -
    exit
fi

# Drawing changes nothing, and the picture is the same however it is drawn.
grep -qx 'FRIENDLY_HITS=0' blind
grep -qx 'TICKS=240' blind
grep -q '^KILLS=[1-9]' blind
"$squad" --headless --seed 7 --frames 240 --screenshot one.png --record run.replay | diff blind -
"$squad" --headless --seed 7 --frames 240 --screenshot two.png --threads 1 --simd scalar | diff blind -
cmp one.png two.png
"$squad" --headless --seed 8 --frames 240 | grep STATE_HASH >other
if grep -qf other blind; then exit 1; fi

# A tour leaves the title and the briefing by itself, after two seconds on each.
"$squad" --headless --tour --frames 300 | grep -qx TICKS=60
fails 2 tour --headless --tour --record run.replay

# A replay knows its own seed and mission, and needs the same map file.
"$squad" --headless --replay run.replay | diff blind -
"$squad" --headless --mission 4 --difficulty Hard --frames 3000 --record run.replay >played
"$squad" --headless --replay run.replay | diff played -
"$squad" --headless --map "$own" --record run.replay >played
grep -qE '^OUTCOME=(won|lost)' played
"$squad" --headless --map "$own" --replay run.replay | diff played -
fails 1 run.replay --headless --replay run.replay

# Played with the mouse in a window, from the title on. Rules that part from it break users' replays.
"$squad" --headless --replay "$DIO_SOURCE_DIR/tests/squad/version-1.replay" >replayed
grep -q '^KILLS=[1-9]' replayed

# Made by 0.1.0 with keys and clicks at random, through its menus, restarts and free camera.
"$squad" --headless --replay "$DIO_SOURCE_DIR/tests/squad/version-1-menus.replay" >replayed

# In a window, with a sound device and with none. Its drivers keep memory to the end.
for driver in dummy missing; do
    ASAN_OPTIONS=detect_leaks=0 SDL_VIDEO_DRIVER=offscreen SDL_AUDIO_DRIVER=$driver \
        "$squad" --backend soft --autopilot --frames 20
done

"$squad" --accept >accepted
grep -qx 'SEEDS=100' accepted
fails 1 '^FRIENDLY_HITS=[1-9]' --accept --no-lane-check

sed 's/OXMT/OX?T/' "$own" >bad.map
fails 1 "bad.map:9: '?' in column 6" --headless --map bad.map
fails 1 missing.map --headless --map missing.map
fails 2 --mission --headless --mission 8
fails 2 --difficulty --headless --difficulty nightmare
fails 2 'not both' --mission 1 --map bad.map

# A profile draws, though no picture is saved.
"$squad" --headless --frames 2 --profile trace.json >state 2>table
grep -q renderer table
