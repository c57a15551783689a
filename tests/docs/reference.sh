#!/bin/sh
# Runs reference.js in a game that has copies of the docs and of the library's modules.
set -eu
rm -rf docs modules
for part in docs src/script/modules tests/docs/reference.js tests/script/hum.ogg; do
    cp -r "$DIO_SOURCE_DIR/$part" .
done
"$DIO_BUILD_DIR/diorama" run reference.js --headless --frames 1
