#!/bin/sh
# $.store across runs: its files, its folder, damage, replays, and names that are not ASCII.
set -u
here=$DIO_SOURCE_DIR/tests/script
rm -rf game other saves data outside Игры
mkdir -p game other/game saves outside
export XDG_DATA_HOME="$PWD/data" HOME="$PWD/data"
failed=0

check() { "$@" || { echo "failed: $*"; cat log; failed=1; }; }
run() { "$DIO_BUILD_DIR/diorama" run --headless --size 64x64 --frames 5 "$@" >log 2>&1; }
said() { check grep -qF -- "$1" log; }
# play SCRIPT TEXT
play() {
    echo "$1" >game/main.js
    run game --save-dir saves
    said "$2"
}

cp "$here/version-1.save" saves/save.json
play '$.log($.store.load(), $.store.keys(), $.store.get("name"), $.store.get("bag"))' \
    'true ["level","name","bag"] Жанна [1,{"key":true}]'
printf '\357\273\277' | cat - "$here/version-1.save" | sed 's/$/\r/' >saves/save.json
play '$.log($.store.load(), $.store.get("level"), $.store.get("none", 4))' 'true 3 4'
play '$.log($.store.file("a/b.json").load(), $.store.error(), $.store.set("__proto__", 1).save())' \
    'false null true'
play '$.store.file("a/b.json").load(); $.log("got", $.store.get("__proto__"))' 'got 1'

for damage in '{"format":"diorama-save","version":1,"da' '' 'null' \
    '{"format":"diorama-save","version":2,"data":{}}' '{"format":"diorama-save","version":1}'; do
    printf '%s' "$damage" >saves/save.json
    play '$.log($.store.set("a", 1).load(), $.store.save(), $.store.get("a"))' 'false false 1'
    said '$.store.load: save.json:'
    check test "$(cat saves/save.json)" = "$damage"
done
play '$.log($.store.save({ overwrite: true }), $.store.load())' 'true true'

deep=$(printf '%0500d' 0 | tr 0 '[')$(printf '%0500d' 0 | tr 0 ']')
echo "{\"format\":\"diorama-save\",\"version\":1,\"data\":{\"a\":$deep}}" >saves/deep.json
play '$.store.file("deep.json").load()' 'deep.json: "a" has itself, or nesting deeper than 64'
play '$.store.set("bag", { keys: new Set() })' 'TypeError: $.store.set: "bag" has a Set'
play '$.store.set("foes", [$("<rect>")])' '"foes" has a node'
play 'const a = {}; $.store.set("a", a); a.hp = [NaN]; $.store.save()' 'save: "a" has NaN'
play 'const a = []; a.push(a, a); $.store.set("a", a)' '"a" has itself'

play '$.store.file("../outside/x")' 'RangeError'
play "\$.store.file('$PWD/outside/x')" 'RangeError'
ln -s ../outside saves/link
play '$.store.file("link/x").save({ overwrite: true })' 'is a link'
check test -z "$(ls outside)"

# Games in folders of one name keep their saves apart.
echo '$.store.load(); $.store.set("n", $.store.get("n", 0) + 1).save(); $.log("run", $.store.get("n"))' |
    tee game/main.js >other/game/main.js
run game && run game
said 'run 2'
run other/game
said 'run 1'

# A replay has the save that was, and leaves the one that is.
echo '$.update(() => { $.store.load(); const n = $.store.get("n", 0) + 1; $("<rect>").at(n, 0);
    $.log($.store.set("n", n).save(), n); });' >game/main.js
run game --save-dir saves
check run game --save-dir saves --record game.replay
cp log recorded
run game --save-dir saves
cp saves/save.json latest
check run game --save-dir saves --replay game.replay
check cmp log recorded
said 'true 10'
check cmp latest saves/save.json

folder='Игры/café 游戏'
mkdir -p "$folder/sound"
cp "$here/hum.mp3" "$folder/sound/ding-ń.mp3"
cp "$here/quarters.png" "$folder/плитки.png"
font=$(sed -n 's/^DIO_DEFAULT_FONT:[A-Z]*=//p' "$DIO_BUILD_DIR/CMakeCache.txt")
cp "$font" "$folder/шрифт é.ttf"
cat >"$folder/карта.tmx" <<'END'
<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="2" height="1" tilewidth="1" tileheight="1">
 <tileset firstgid="1" name="плитки" tilewidth="1" tileheight="1" tilecount="4" columns="2">
  <image source="плитки.png" width="2" height="2"/>
 </tileset>
 <layer name="земля" width="2" height="1"><data encoding="csv">1,3</data></layer>
</map>
END
cat >"$folder/main.js" <<'END'
const map = $('<tilemap>', { src: 'карта.tmx' });
$.sound.play('sound/ding-ń.mp3');
$.store.file('слот ń.json').load();
$.log(map.tileAt(1, 0), $.files.list(), $.files.list('sound'), $.store.get('герой', 'none'));
$.store.set('герой', '游戏 é').save();
$.log('wide', $('<text>', { text: 'Жук', font: 'шрифт é.ttf' }).w > 30);
await $.time.wait(60);
$.log('heard', $.sound.level().left > 0.3);
END
run "$folder" --save-dir "$folder/сейвы" && run "$folder" --save-dir "$folder/сейвы"
said '3 ["main.js","sound","карта.tmx","плитки.png","сейвы","шрифт é.ttf"] ["ding-ń.mp3"] 游戏 é'
said 'heard true'
said 'wide true'
check test -f "$folder/сейвы/слот ń.json"
exit $failed
