#!/bin/sh
# No call that takes a path reads outside the game's folder, whatever way leads there.
# script/command.sh has the limits on time and memory, and script/saves.sh the save folder.
. "$(dirname "$0")/common.sh"

# Its name starts as the game's does.
outside=game-other
mkdir -p game/inner $outside
for folder in game/inner $outside; do
    cp "$DIO_SOURCE_DIR"/tests/script/quarters.* "$DIO_SOURCE_DIR/tests/script/hum.ogg" \
        "$DIO_SOURCE_DIR/tests/real2d/version-4.r2d4" $folder
    cp "$1" $folder/font.ttf
    echo 'export default 1;' >$folder/code.js
    echo '<tileset tilewidth="1" tileheight="1"><image source="quarters.png"/></tileset>' \
        >$folder/set.tsx
    echo '<template><object width="1" height="1"/></template>' >$folder/thing.tx
    echo '<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"/>' \
        >$folder/map.tmx
done
mkdir game/files
for file in $outside/*; do ln -s "../../$file" game/files; done
ln -s ../$outside game/folder
ln -s inner game/alias

cat >game/main.js <<'END'
const { way } = $.files.json('way.json');
const calls = [
    () => $.files.text(`${way}/code.js`),
    () => $.files.bytes(`${way}/code.js`),
    () => $.files.json(`${way}/quarters.json`),
    () => import(way[0] === '/' ? `${way}/code.js` : `./${way}/code.js`),
    () => $.gfx.texture(`${way}/quarters.png`),
    () => $('<sprite>', { src: `${way}/quarters.json` }),
    () => $('<tilemap>', { src: `${way}/map.tmx` }),
    () => $('<text>', { text: 'a', font: `${way}/font.ttf` }),
    () => $.sound.play(`${way}/hum.ogg`),
    () => $.sound.music(`${way}/hum.ogg`),
    () => $.real2d.load(`${way}/version-4.r2d4`),
    ...['image.tmx', 'set.tmx', 'template.tmx'].map((src) => () => $('<tilemap>', { src })),
];
for (const call of calls) {
    try {
        await call();
        $.log('read', `${call}`);
    } catch (error) {
        $.log(/outside the game's folder/.test(error.message) ? 'refused' : 'broke', error.message);
    }
}
$.log('exists', $.files.exists(`${way}/code.js`));
END
map() {
    echo "<map orientation='orthogonal' width='1' height='1' tilewidth='1' tileheight='1'>$2</map>" \
        >"game/$1.tmx"
}
# by WAY OUTCOME
by() {
    echo "{\"way\": \"$1\"}" >game/way.json
    map image "<imagelayer><image source='$1/quarters.png'/></imagelayer>"
    map set "<tileset firstgid='1' source='$1/set.tsx'/>"
    map template "<objectgroup><object template='$1/thing.tx'/></objectgroup>"
    gives 0 "$diorama" run game --headless --size 16x16 --frames 1
    [ "$(grep -c "^$2 " "$log")" = 14 ] || fail "not everything by $1 was $2"
    said "exists $([ "$2" = read ] && echo true || echo false)"
}
for way in inner alias inner/../inner; do by $way read; done
for way in ../$outside inner/../../$outside "$PWD/$outside" folder files; do by "$way" refused; done

# stops SCRIPT TEXT ARGUMENT...
stops() {
    printf '%b' "$1" >game/main.js
    text=$2
    shift 2
    gives 1 "$diorama" run game --headless --size 16x16 --frames 3 "$@"
    said "$text"
}
stops '$.files.list("folder");' "outside the game's folder"
stops '$.files.list("..");' "outside the game's folder"
for module in std os diorama:core.js; do stops "import '$module';" 'main.js:1: Error: cannot import'; done
mkfifo game/pipe
stops '$.files.text("pipe");' 'main.js:1: Error: pipe: '

stops '\n(async () => { for (;;) await 0; })();' 'stopped after' --time-limit 0.4
stops '\nfor (;;) await Promise.resolve();' 'main.js:2: stopped after' --time-limit 0.4
stops '\n(async () => { while (true) await 0; })().catch(() => {});' 'stopped after' \
    --time-limit 0.4
stops '\nfor (;;) try { for (;;); } catch {}' 'main.js:2: stopped after' --time-limit 0.4
stops '\n/(a+)+$/.test("a".repeat(60) + "b");' 'main.js:2: stopped after' --time-limit 0.4
stops '\nconst f = () => Promise.resolve().then(f); f();' 'main.js:2: stopped after' --time-limit 0.4
stops '\nnew Uint8Array(1e9);' 'main.js:2: out of memory' --memory-limit 16
for size in 9e4 1e5 12e4 13e4; do
    stops "const a = [];\nfor (;;) try { a.push('x'.repeat($size)); } catch {}" \
        'main.js:2: out of memory' --memory-limit 16
done
stops '\nfor (;;) $("<rect>");' 'main.js:2: out of memory' --memory-limit 8
# Memory that the engine holds for the script counts too, though it grows over many ticks.
stops 'const text = "x".repeat(1e6);\n$.update(() => $("<group>").attr("name", text));' \
    'main.js:2: out of memory' --memory-limit 8 --frames 1500
