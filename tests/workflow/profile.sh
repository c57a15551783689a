#!/bin/sh
# --profile finds the function that takes the time, saves a trace, and leaves a game's course alone.
. "$(dirname "$0")/common.sh"

cat >game.js <<'END'
const box = $('<rect>', { body: 'dynamic' });
function slow() {
    let sum = 0;
    for (let i = 0; i < 200000; i++) sum += i;
    return sum;
}
const quick = () => Math.random();
$.update(() => {
    box.move(quick(), 0);
    slow();
});
END
gives 0 "$diorama" run game.js --headless --frames 20 --size 64x64 --record game.replay
gives 0 "$diorama" run game.js --headless --replay game.replay --profile trace.json
said 'Profile of 20 frames'
said '$.update'
grep -A1 'script function' "$log" | grep -qF 'slow (game.js)' || fail "slow is not the costliest"

cat >look.js <<'END'
const spans = JSON.parse($.files.text('trace.json')).traceEvents.filter(({ ph }) => ph === 'X');
const named = (name) => spans.filter((span) => span.name === name);
const holds = (a, b) => a.ts <= b.ts && b.ts + b.dur <= a.ts + a.dur + 0.01;
const updates = named('$.update'), slow = named('slow (game.js)');
if (updates.length !== 20 || named('renderer').length !== 20) throw new Error('frames are missing');
if (slow.length < 20 || !slow.every((it) => updates.some((update) => holds(update, it)))) {
    throw new Error('slow is not inside $.update');
}
END
gives 0 "$diorama" run look.js --headless --frames 1

gives 1 "$diorama" run game.js --headless --frames 1 --profile game.js
check grep -q slow game.js
gives 0 "$DIO_BUILD_DIR/example-bounce" --headless --frames 3 --profile c.json
said renderer

# --frame-times has a row for each frame, in which one that works stands out.
cat >uneven.js <<'END'
$.window.size(8, 8);
$.update(() => {
    for (let i = 0; i < ($.time.frame() === 5 ? 3e6 : 0); i++);
});
END
gives 0 "$diorama" run uneven.js --headless --frames 9 --frame-times times.tsv
test "$(wc -l <times.tsv)" = 10
test "$(tail -n 8 times.tsv | sort -n -k 2 | tail -n 1 | cut -f 1)" = 5
gives 1 "$diorama" run uneven.js --headless --frames 1 --frame-times uneven.js
