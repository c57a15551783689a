#!/bin/sh
# In a real window: an error is shown, the game goes on after the fix, and what is played replays.
. "$(dirname "$0")/common.sh"
open_display

# play ARGUMENT...
play() {
    "$diorama" run game --backend soft --size 320x240 "$@" >"$log" 2>&1 &
    game=$!
    started="$game $started"
    await xdotool search --onlyvisible --name .
    xdotool windowfocus --sync "$(xdotool search --onlyvisible --name .)"
}
says() { await grep -qF -- "$1" "$log"; }
ends_with() {
    status=0
    wait $game || status=$?
    started=${started#* }
    check test $status = "$1"
}

mkdir game
echo 'missing();' >game/main.js
play --screenshot fault.png
says 'main.js:1: ReferenceError'
xdotool key Escape
ends_with 1
# The accent colour of the heading and the light ink of the message are on the screen.
cat >look.js <<'END'
const pixels = $.gfx.pixels($.gfx.texture('fault.png'));
let ink = 0;
for (let i = 0; i < pixels.length; i += 4) ink += Math.min(...pixels.subarray(i, i + 3)) > 150;
if (pixels[0] !== 255 || ink < 50) throw new Error(`${pixels[0]} ${ink}`);
END
gives 0 "$diorama" run look.js --headless --frames 1

play
says 'main.js:1: ReferenceError'
cat >game/main.js <<'END'
console.warn('playing');
const box = $('<rect>');
$.update(() => {
    if ($.input.down('right')) console.warn('at', box.move(Math.random(), 0).x, Date.now());
    if ($.input.pressed('q')) $.quit(7);
});
END
says playing
xdotool key q
ends_with 7

play --record played.replay
says playing
xdotool keydown Right
says 'at '
xdotool keyup Right key q
ends_with 7
grep '^at ' "$log" >played
gives 7 "$diorama" run game --headless --replay played.replay
grep '^at ' "$log" | check cmp - played

echo '$.window.size(640, 200); $.input.on("keydown", () => $.quit(7));' >game/main.js
play --screenshot wide.png
xdotool getwindowgeometry "$(xdotool getwindowfocus)" | check grep -q 'Geometry: 640x200'
xdotool key q
ends_with 7

echo 'missing();' >game/main.js
gives 1 "$diorama" run game --backend soft --no-watch
