#!/bin/sh
# Follows docs/tutorial.md. Its `sh` blocks are run, with no window, and a `js` block is added to
# the file that its fence names. The game must run after every step.
. "$(dirname "$0")/../workflow/common.sh"
PATH=$DIO_BUILD_DIR:$PATH

awk '
    /^```sh$/ { kind = "sh"; next }
    /^```js / { kind = "js"; print "cat " (seen[$2]++ ? ">>" : ">") $2 " <<\"END\""; next }
    /^```$/ {
        if (kind == "js") print "END\ngives 0 diorama run . --headless --frames 5"
        kind = ""
        next
    }
    /^```/ { print "fail \"a block of line " NR " is not run\""; next }
    kind == "js" || kind == "sh" && /^cd / { print; next }
    kind == "sh" { print "gives 0 " $0 (/^diorama run|^dist/ ? " --headless --frames 5" : "") }
    kind == "sh" && /^diorama test$/ { print "said \"2 passed, 0 failed\"" }
' "$DIO_SOURCE_DIR/docs/tutorial.md" >steps.sh
. ./steps.sh

gives 0 diorama run . --headless --frames 30 --screenshot ../run.png
gives 0 dist/embers --headless --frames 30 --screenshot ../packed.png
check cmp ../run.png ../packed.png

# A player can walk to every ember.
cat >tests/reach.test.js <<'END'
import { assert, test, ticks } from 'diorama:test';
test('reach', async () => {
    await ticks();
    for (const ember of $('pickup')) assert($.path.find('player', ember), `no way to ${ember}`);
});
END
gives 0 diorama test --filter reach
