#!/bin/sh
# `diorama pack`: what goes into the folder, and what is refused.
. "$(dirname "$0")/common.sh"

game='Игры/café 游戏'
gives 0 "$diorama" new "$game"
gives 0 "$diorama" run "$game" --headless --frames 20 --screenshot played.png
gives 0 "$diorama" pack "$game" -o "$game/dist"
cp "$game/dist/game.pack" first.pack
gives 0 "$diorama" pack "$game" -o "$game/dist"
check cmp first.pack "$game/dist/game.pack"
mv "$game/dist" 'moved away'
rm -r Игры
check test "$(LC_ALL=C ls -A 'moved away' | tr '\n' /)" = 'café 游戏/game.pack/lib/licenses/'
ln -s 'moved away/café 游戏' link
gives 0 ./link --headless --frames 20 --screenshot packed.png
check cmp played.png packed.png

for library in $(ls 'moved away/lib') libquickjs DejaVuSans; do
    cat 'moved away'/licenses/*.txt | check grep -qF "$library"
done
for folder in $(sed 's/.*: //' 'moved away/licenses/INDEX.txt'); do
    check test -n "$(find "moved away/licenses/$folder" -type f -size +0)"
done

mkdir -p small/levels/empty small/tests small/.git
touch small/levels/b small/levels/a small/tests/x small/.git/x small/a.test.js small/diorama.d.ts
cat >small/main.js <<'END'
$.log($.files.list(), $.files.list('levels'), $.files.exists('levels/empty'), $.files.exists('a'));
$.store.load();
$.store.set('runs', $.store.get('runs', 0) + 1).save();
$.log('run', $.store.get('runs'));
$.files.text('../pack.json');
END
gives 0 "$diorama" pack small -o out --name Tiny
gives 1 out/Tiny --headless --frames 1
said '["levels","main.js"] ["a","b","empty"] true false'
said "Tiny: main.js:5: Error: ../pack.json: is outside"
mv out elsewhere
gives 1 elsewhere/Tiny --headless --frames 1
said 'run 2'
check test -f home/data/diorama/Tiny/save.json

gives 0 "$diorama" run "$DIO_SOURCE_DIR/tests/fuzz/cases/pack/version-1.pack" --headless --frames 1
said 'version 1 ["ń.txt"] привет'
head -c 300 first.pack >elsewhere/game.pack
gives 1 elsewhere/Tiny --headless --frames 1
said 'game.pack: is not a pack, or is cut short'
rm elsewhere/game.pack
gives 1 elsewhere/Tiny --headless --frames 1
said 'game.pack: cannot open'

gives 2 "$diorama" pack small
gives 1 "$diorama" pack none -o out
gives 1 "$diorama" pack small -o small
said 'holds something other than a packed game'
gives 1 "$diorama" pack small -o out --name ../x
gives 1 "$diorama" pack small -o out --name lib
ln -s ../played.png small/secret.png
gives 1 "$diorama" pack small -o out
said 'secret.png: is a link that leads outside'
rm small/secret.png
ln -s . small/circle
gives 1 "$diorama" pack small -o out
said 'circle'
check test ! -e out -a -z "$(find . -name '.diorama-*')"
