#!/bin/sh
# Runs the showcase headless and fast through the keeper's routine, with watch.js looking on.
set -eu
rm -rf game
cp -R "$DIO_SOURCE_DIR/examples/showcase" game
cp "$DIO_SOURCE_DIR/tests/showcase/watch.js" game
"$DIO_BUILD_DIR/diorama" run game/watch.js --headless --frames 145 --screenshot last.png
