#!/bin/sh
# TypeScript accepts a new game, and finds a mistake in one.
. "$(dirname "$0")/common.sh"

tsc=$DIO_SOURCE_DIR/node_modules/.bin/tsc
[ -x "$tsc" ] || skip "TypeScript is missing; make lint installs it"
gives 0 "$diorama" new game
echo '$("#hero").at("left", 2);' >game/wrong.js
"$tsc" -p game/jsconfig.json >"$log" && fail "the mistake was accepted"
said 'wrong.js(1,'
check test "$(grep -c ': error TS' "$log")" = 1
