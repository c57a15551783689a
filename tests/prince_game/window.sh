#!/bin/sh
# Plays the original game in a real window, and replays what it recorded without one.
set -eu
game=$DIO_BUILD_DIR/diorama-prince
data=$DIO_SOURCE_DIR/../shared/prince/data
export ASAN_OPTIONS=detect_leaks=0

if [ ! -d "$data" ] || ! command -v xvfb-run >/dev/null || ! command -v xdotool >/dev/null; then
    echo "skipped: the game's files, xvfb-run or xdotool are missing"
    exit 77
fi
[ "${1:-}" = inside ] || exec xvfb-run -a timeout 120 "$0" inside

rm -rf saves played.replay
SDL_VIDEO_DRIVER=x11 "$game" --data "$data" --level 2 --saves saves --record played.replay &
playing=$!
trap 'kill $playing 2>/dev/null || true' EXIT
window=$(xdotool search --sync --onlyvisible --name '^Prince of Persia$')
xdotool windowfocus --sync "$window" keydown Left sleep 1 keyup Left
until [ -f saves/original/slot-1.save ]; do xdotool key F5 sleep 0.3; done
xdotool key ctrl+q
wait $playing

for file in played.replay saves/original/slot-1.save; do
    "$game" --data "$data" --headless --replay $file | grep -E '^([1-9][0-9]*) of \1 ticks replayed'
done
if "$game" --data "$data" --mod "$data/../mods/snes-pc-set" --headless --replay played.replay 2>refusal; then
    exit 1
fi
grep 'played.replay: it was made for other levels' refusal

# The options that show change no trace.
trace=$data/../traces/basics/41-fight-win.trace
"$game" --data "$data" --trace "$trace" --widescreen --torchlight | cmp - "$trace"
