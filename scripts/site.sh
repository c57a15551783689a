#!/bin/sh
# Puts the site together in BUILD_DIR/site, after scripts/web.sh has built the engine.
# Usage: scripts/site.sh BUILD_DIR
set -eu
build=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."
export EM_BINARYEN_ROOT="${DIO_WEB_TOOLS:-$PWD/.deps-web}/binaryen"
cmake --build "$build/web" --target site-modules

site=$build/site.new
rm -rf "$site"
cp -R site "$site"
rm "$site/head.html" "$site/CMakeLists.txt" "$site/tsconfig.json" "$site/baker/module.c"
cp -R "$build/web-runtime/engine" "$site"
cp "$build"/web/modules/baker.* "$site/baker"
cp "$build"/web/modules/squad.* "$build"/web/modules/prince.* "$site/engine"
cp docs/images/showcase.jpg docs/images/lantern.jpg docs/images/squad.png docs/images/prince.png \
    docs/images/fox.gif examples/running/fox.png "$site/images"
(cd "$build/web-runtime/licenses" && tail -n +1 ./*) >"$site/licenses.txt"

# page FOLDER ROOT LINK puts the head on a page, whose first line is its title. LINK is its own.
page() {
    {
        sed "s|{{title}}|$(head -n 1 "site/$1/index.html")|
            s|href=\"{{root}}/$3\">|href=\"{{root}}/$3\" aria-current=\"page\">|; s|{{root}}|$2|g" site/head.html
        tail -n +2 "site/$1/index.html"
    } >"$site/$1/index.html"
}
page . . none
page play .. '#games'
page playground .. playground/
page baker .. baker/

# pack GAME FOLDER keeps what is the game's own, as all share one engine.
pack() {
    mkdir -p "$(dirname "$site/$2")"
    "$build/diorama" pack "$1" --target web -o "$site/$2" >/dev/null
    sed -n 's|.*id="settings"[^>]*>\(.*\)</script>|\1|p' "$site/$2/index.html" >"$site/$2/settings.json"
    rm -r "$site/$2/index.html" "$site/$2/engine" "$site/$2/licenses"
}

pack examples/showcase games/showcase
pack games/lantern games/lantern
# The examples' own list gives their order, and what each shows.
sed -n 's/^| \[[^]]*\](\([^)]*\.js\)) | \([^|]*[^ |]\) |.*/\1 \2/p' examples/README.md |
    sed 's/\[\([^]]*\)\]([^)]*)/\1/g; s/\. .*//' |
    while read -r script topic; do
        name=${script%/main.js}
        [ "$name" != showcase ] || continue
        pack "examples/$name" "examples/$name"
        cp "examples/$script" "$site/examples/$name/source.js"
        echo "$name: $topic" >>"$site/examples/list.txt"
    done

rm -rf "$build/site"
mv "$site" "$build/site"
echo "The site is in $build/site"
