#!/bin/sh
# Runs a file of tests under Node, or skips it without the web build or a browser.
set -eu
skip() {
    echo "skipped: $1"
    exit 77
}
[ -f "$DIO_BUILD_DIR/web-runtime/files.txt" ] || skip "there is no web build; make web makes it"
command -v node >/dev/null || skip "Node.js is missing"
[ -d "$DIO_SOURCE_DIR/node_modules/playwright-core" ] || skip "playwright-core is missing; run npm install"
CHROMIUM=${CHROMIUM:-$(command -v chromium || command -v chromium-browser || command -v google-chrome)} ||
    skip "Chromium is missing; name it in CHROMIUM"
rm -rf work
mkdir -p work/home
cd work
file=$1
shift
export CHROMIUM HOME="$PWD/home" XDG_DATA_HOME="$PWD/home/data"
exec node "$DIO_SOURCE_DIR/tests/web/$file" "$@"
