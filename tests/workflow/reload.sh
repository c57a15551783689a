#!/bin/sh
# Saving a script, picture, map or character reaches the running game, which outlives its errors.
. "$(dirname "$0")/common.sh"

mkdir -p game/art
cp "$DIO_SOURCE_DIR/tests/script/quarters.png" game/art/tiles.png
cp "$DIO_SOURCE_DIR/tests/real2d/version-4.r2d4" game/art/head.r2d4
# paint COLOUR SIZE FILE
paint() {
    echo "\$.world.color('$1');" >paint.js
    "$diorama" run paint.js --headless --frames 1 --size "$2" --screenshot "$3"
}
paint red 4x4 game/art/hero.png
paint blue 4x4 blue.png
paint lime 6x6 large.png
map() {
    echo '<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">
<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="tiles.png"/></tileset>
<layer width="1" height="1"><data encoding="csv">'"$1"'</data></layer></map>' >game/art/map.tmx
}
map 1
echo 'export const word = "one";' >game/word.js
cat >game/main.js <<'END'
import { word } from './word.js';
$.store.load();
const life = $.store.get('life', 0) + 1;
$.exit(() => $.store.set('life', life).save());
const hero = $.gfx.texture('art/hero.png');
const map = $('<tilemap>', { src: 'art/map.tmx' });
const head = $.real2d.load('art/head.r2d4');
let last;
$.update(() => {
    if (word === 'quit') $.quit();
    const pixels = $.gfx.pixels(hero);
    const now = `life ${life}: ${word} tile ${map.tileAt(0, 0)} ${pixels.slice(0, 3)} ` +
        `${pixels.length / 4} nodes ${$('*').length} head ${head}`;
    if (now !== last) console.warn(last = now);
});
END

"$diorama" run game --headless --watch --size 16x16 --time-limit 1 >"$log" 2>&1 &
game=$!
started=$game
says() { await grep -qF -- "$1" "$log"; }
says 'life 1: one tile 1 255,0,0 16 nodes 1 head 0'

# A picture changes under a game that goes on, unless its size does.
cp blue.png game/art/hero.png
says 'life 1: one tile 1 0,0,255 16'
cp large.png game/art/hero.png
says 'life 2: one tile 1 0,255,0 36 nodes 1 head 0'

# As editors save: a new file, renamed. This one has the old one's size and time.
echo 'export const word = "two";' >game/.word.js.swp
touch -r game/word.js game/.word.js.swp
mv game/.word.js.swp game/word.js
says 'life 3: two'
map 3
says 'life 4: two tile 3'

head -c 5000 "$DIO_SOURCE_DIR/tests/real2d/version-4.r2d4" >game/art/head.r2d4
says 'main.js:7: '
cp "$DIO_SOURCE_DIR/tests/real2d/version-4.r2d4" game/art/head.r2d4
says 'life 5: two'

lives=5
# survives FILE TEXT ERROR
survives() {
    printf '%b' "$2" >"game/$1"
    says "$3"
    lives=$((lives + 1))
    echo "export const word = 'mended $lives';" >game/word.js
    says "mended $lives tile 3"
}
survives word.js '\nexport const = 1;' 'word.js:2: SyntaxError'
survives word.js 'export const word = 1;\n\n$.update(() => null.x);' 'word.js:3: TypeError'
survives word.js 'export const word = 1;\n\n\n$.render(() => null.x);' 'word.js:4: TypeError'
survives word.js 'export const word = 1;\n$.update(() => { for (;;); });' 'word.js:2: stopped after'

map '1,x'
says 'art/map.tmx:3: '
map 2
says 'tile 2'
rm game/art/hero.png
says 'art/hero.png: cannot open'
cp blue.png game/art/hero.png
says 'tile 2 0,0,255'

# A file that is imported before it exists.
echo 'export { word } from "./later.js";' >game/word.js
says 'cannot import later.js'
echo 'export const word = "quit";' >game/later.js
says 'quit tile'
check wait $game
started=

gives 2 "$diorama" run game --watch --record a.replay
