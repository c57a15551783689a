#!/bin/sh
# The check of the folders' order accepts the checkout, and notices each kind of wrong include.
set -eu
check=$DIO_SOURCE_DIR/scripts/check-includes.sh
"$check"

refuses() {
    rm -rf tree
    mkdir -p tree/include/diorama "tree/$(dirname "$1")"
    echo '/* gfx: drawing. */' >tree/include/diorama/draw.h
    echo "#include $2" >"tree/$1"
    if "$check" tree >said.txt; then
        echo "accepted $2 in $1"
        exit 1
    fi
    grep -q "$1:1: .*$3" said.txt
}
refuses src/base/a.c '"gfx/list.h"' below
refuses src/base/a.c '<diorama/draw.h>' below
refuses games/squad/a.c '"base/pool.h"' private
refuses games/squad/a.c '"../../src/base/pool.h"' climbs
