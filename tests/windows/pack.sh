#!/bin/sh
# Packs a game for Windows in the current folder, and runs it under Wine, which the caller sets up.
# Usage: pack.sh NATIVE_BUILD RUNTIME
set -eu
fail() {
    echo "pack --target windows: $1" >&2
    exit 1
}
export XDG_DATA_HOME="$PWD/data"
mkdir tool
cp "$1/diorama" tool
cp -R "$2" tool/windows-runtime
tool/diorama new игра >/dev/null
echo "\$.window.size(64, 64); \$.world.color('#123456');" >icon.js
tool/diorama run icon.js --headless --frames 1 --screenshot игра/icon.png
sed -i 's|"title"|"icon": "icon.png", "title"|' игра/game.json
tool/diorama pack игра --target windows -o выпуск >/dev/null

x86_64-w64-mingw32-objdump -p выпуск/игра.exe >headers.txt
grep -q '^Subsystem.*(Windows GUI)' headers.txt || fail "the program opens a console"
pixels=$(od -An -v -tx4 -w4 выпуск/игра.exe | grep -c ff123456) || true
[ "$pixels" = $((16 * 16 + 32 * 32 + 48 * 48 + 256 * 256)) ] || fail "its icons have $pixels of the game's pixels"
[ -s выпуск/licenses/INDEX.txt ] || fail "it has no licences"

# With no other folder to find a DLL in. A stand-in for QuickJS ends it once the pack is open.
tool/diorama run игра --headless --frames 90 --record игра.replay --screenshot native.png
status=0
WINEPATH='' wine выпуск/игра.exe --headless --replay игра.replay --screenshot packed.png || status=$?
if [ -f "$2/SDL3.dll" ]; then
    [ $status = 0 ] && cmp native.png packed.png || fail "the replay ends otherwise than on Linux"
else
    [ $status = 77 ] || fail "the program does not start (status $status)"
fi
