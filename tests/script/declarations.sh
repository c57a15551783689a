#!/bin/sh
# Runs declarations.js in a game that has a copy of types/.
set -eu
rm -rf types
cp -r "$DIO_SOURCE_DIR/types" "$DIO_SOURCE_DIR/tests/script/declarations.js" .
"$DIO_BUILD_DIR/diorama" run declarations.js --headless --frames 1
