#!/bin/sh
# `diorama new`: what it makes runs and passes its tests, and nothing of the user's is touched.
. "$(dirname "$0")/common.sh"

name='Игры/my "café" $game'
gives 0 "$diorama" new "$name"
gives 0 "$diorama" run "$name" --headless --frames 30 --screenshot shot.png
check test ! -s "$log"
gives 0 "$diorama" test "$name"
said '3 passed, 0 failed'
echo '$.log($.files.json("game.json").title);' >"$name/main.js"
gives 0 "$diorama" run "$name" --headless --frames 1
said 'my "café" $game'

gives 1 "$diorama" new "$name"
said 'exists already'
check grep -q '^$.log' "$name/main.js"
echo mine >file
gives 1 "$diorama" new file
gives 1 "$diorama" new file/inside
check test "$(cat file)" = mine
gives 1 "$diorama" new ''
gives 2 "$diorama" new

mkdir empty
(cd empty && gives 0 "$diorama" new . && check test -f main.js -a -f .gitignore)
check grep -q '"empty"' empty/game.json
check test -z "$(find . -name '.diorama-*')"

# The typings that a new game gets name all of the real API, and nothing else.
mkdir -p api/types
cp empty/diorama.d.ts api/types
cp "$DIO_SOURCE_DIR/tests/script/declarations.js" api/main.js
gives 0 "$diorama" run api --headless --frames 1
cat >api/names.test.js <<'END'
import * as real from 'diorama:test';
real.test('names', () => {
    const declared = $.files.text('types/diorama.d.ts').matchAll(/export function (\w+)/g);
    real.equal([...declared].map((match) => match[1]).sort(), Object.keys(real));
});
END
gives 0 "$diorama" test api
sed 's/ isPaused(/ isHalted(/' empty/diorama.d.ts >api/types/diorama.d.ts
gives 1 "$diorama" run api --headless --frames 1
said '$.time.isPaused is not declared'
said '$.time.isHalted does not exist'
