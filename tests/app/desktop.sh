#!/bin/sh
# Drives a real window on a dense display of its own, then replays what it recorded.
# Usage: desktop.sh BACKEND
set -eu
probe=$DIO_BUILD_DIR/tests/app_probe
backend=$1
# Xlib, D-Bus and the drivers keep memory to the end; test_window.c would show a leak of ours.
export ASAN_OPTIONS=detect_leaks=0

skip() {
    echo "skipped: $1"
    exit 77
}
command -v Xvfb >/dev/null && command -v xdotool >/dev/null || skip "Xvfb or xdotool is missing"
[ "$backend" = soft ] || "$probe" --headless --frames 1 --backend gpu || skip "there is no GPU driver"

# await TEXT [FILE]
await() {
    for _ in $(seq 600); do
        grep -qE -- "$1" "${2:-played}" && return
        sleep 0.05
    done
    echo "\"$1\" never came in:"
    cat "${2:-played}"
    exit 1
}

: >display
: >played
Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -noreset 3>display 2>/dev/null &
started=$!
trap 'kill $started 2>/dev/null || true; wait' EXIT
await '[0-9]' display
DISPLAY=:$(cat display)
export DISPLAY SDL_VIDEO_DRIVER=x11 SDL_VIDEO_X11_SCALING_FACTOR=2

"$probe" --backend "$backend" --rate 10 --record run.replay >played &
game=$!
started="$game $started"
await 'frame 640x360'
window=$(xdotool search --name '^probe$')
xdotool windowfocus --sync "$window"
await focus

xdotool mousemove --window "$window" 320 180 click 1 click 4 key shift+w
await 'down mouse.left at 160,90'
await 'wheel 1'
await 'down w'
await 'text W'

xdotool windowsize --sync "$window" 400 425
await 'frame 400x225'
xdotool mousemove --window "$window" 100 100 click 3
await 'down mouse.right at 80,0'

xdotool keydown Left
await 'down left'
xdotool windowunmap --sync "$window"
await 'up left'
xdotool keyup Left windowmap --sync "$window" windowfocus --sync "$window" key Escape
await 'down escape'
wait "$game"
started=${started#* }

"$probe" --headless --replay run.replay | grep -vE '^(frame|title)' >replayed
grep -vE '^(frame|title)' played | diff - replayed
