#!/bin/sh
# A packed game runs in a root folder that has only the C library.
. "$(dirname "$0")/common.sh"

gives 0 "$diorama" new game
cp "$DIO_SOURCE_DIR/tests/script/hum.mp3" "$DIO_SOURCE_DIR/tests/real2d/version-4.r2d4" game
cat >>game/main.js <<'END'
$.sound.play('hum.mp3');
$('<real2d>').at(hero.x + 60, hero.y).size(64, 64).real2dSrc('version-4.r2d4').real2dSize(128);
$.log('saved', $.store.set('a', 1).save());
END
gives 0 "$diorama" run game --headless --frames 20 --screenshot played.png
gives 0 "$diorama" pack game -o root/game
bare_root root root/game/game
gives 0 in_root root /game/game --headless --frames 20 --screenshot /tmp/packed.png
said 'saved true'
check cmp played.png root/tmp/packed.png

rm root/game/lib/libSDL3*
gives 127 in_root root /game/game --version
