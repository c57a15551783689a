#!/bin/sh
# `diorama test`: input reaches the game, and every kind of failure is one.
. "$(dirname "$0")/common.sh"

mkdir -p game/tests
cat >game/main.js <<'END'
export const box = $('<rect>', { x: 16, y: 16, w: 8, h: 8, color: 'red' });
export const seen = [];
$.update(() => {
    box.move($.input.axis('left', 'right'), 0);
    if ($.input.text()) seen.push($.input.text());
    if ($.input.mousePressed()) seen.push($.input.mouse());
    if ($.input.wheel().y) seen.push($.input.wheel().y);
    if ($.input.pressed('gamepad.a', 1)) seen.push('a');
});
END
# tests STATUS BODY ARGUMENT... The body starts on line 3.
tests() {
    printf '%s\n' "import * as t from 'diorama:test';" "import { box, seen } from '../main.js';" \
        "$2" >game/tests/a.test.js
    status=$1
    shift 2
    gives "$status" "$diorama" test game --size 64x64 "$@"
}

gives 1 "$diorama" test game
said 'has no tests'
tests 0 "t.test('keys', async () => {
    await t.press('right', 5);
    t.equal(box.x, 21);
    t.hold('left');
    await t.until(() => box.x === 10);
    t.release('left');
    await t.ticks(3);
    t.near(box.x, 10.2, 0.25);
    $.store.set('kept', 1).save();
});
t.test('a fresh game, with no saves', () => t.equal([box.x, $.store.load()], [16, false]));
t.test('the other devices', async () => {
    t.write('é游');
    await t.click(5, 7);
    t.wheel(0, 2);
    await t.ticks();
    t.axis('leftX', 1, 1);
    await t.press('gamepad.a', 1, 1);
    t.equal(seen, ['é游', { x: 5, y: 7 }, 2, 'a']);
    t.equal($.input.gamepad(1).leftX, 1);
});"
said '3 passed, 0 failed'
check test -z "$(find home -type f)"
(cd game && gives 0 "$diorama" test --filter devices && said '1 passed, 0 failed')
gives 1 "$diorama" test game --filter nothing
gives 2 "$diorama" test game/tests/a.test.js

tests 1 "t.test('equal', () => t.equal({ a: [1] }, { a: [2] }));
t.test('near', () => t.near(1, 1.1));
t.test('assert', () => t.assert(0, 'not so'));
t.test('no await', () => { t.ticks(5); });
t.test('never', () => t.until(() => false), { ticks: 20 });
t.test('endless', () => { for (;;); });
t.test('bad key', () => t.hold('spcae'));
t.test('the game throws', async () => { $.update(() => null.x); await t.ticks(); });
t.test('the game quits', async () => { $.quit(); await t.ticks(5); });
t.test('nodes', () => t.equal(box, \$('<rect>')));
t.test('still runs', () => t.equal(\$('rect'), box));" --time-limit 1
said 'tests/a.test.js:3: Error: equal: got {"a":[1]}, expected {"a":[2]}'
said 'a.test.js:4: Error: near'
said 'a.test.js:5: Error: assert: not so'
said 'a.test.js:6: Error: ticks: the test ended first'
said 'a.test.js:7: Error: until: still waiting after the 20 ticks'
said 'a.test.js:8: stopped after'
said 'a.test.js:9: RangeError: hold'
said 'a.test.js:10: TypeError'
said 'the game quit'
said '1 passed, 10 failed'
tests 1 'let = = 1;'
said 'a.test.js:3: SyntaxError'
tests 1 ''
said 'defines no test'

pictures=game/tests/pictures
# shows STATUS CHANGE OPTIONS ARGUMENT...
shows() {
    status=$1 body="t.test('look', async () => { $2; await t.ticks(); t.picture('box', $3); });"
    shift 3
    tests "$status" "$body" "$@"
}
shows 1 '' '{}'
said 'no such picture'
check test "$(ls $pictures)" = box.new.png
shows 0 '' '{}' --accept
check test "$(ls $pictures)" = box.png
cp $pictures/box.png accepted.png
shows 1 'box.move(1, 0)' '{}'
said '16 of 4096 pixels'
check test -f $pictures/box.new.png -a -f $pictures/box.diff.png
shows 1 'box.move(1, 0)' '{ pixels: 15 }'
shows 0 'box.move(1, 0)' '{ pixels: 16 }'
shows 1 'box.color([250, 0, 0])' '{}'
shows 0 'box.color([250, 0, 0])' '{ tolerance: 5 }'
shows 1 '$.window.size(32, 32)' '{}'
shows 0 '' '{}'
check test "$(ls $pictures)" = box.png
check cmp accepted.png $pictures/box.png

echo "import 'diorama:test';" >game/main.js
gives 1 "$diorama" run game --headless --frames 1
said 'only for tests'
