#!/bin/sh
# Installs what environment.yml lists into a folder, unless it is there already.
# Usage: scripts/install-libraries.sh ABSOLUTE_FOLDER
set -eu
cd "$(dirname "$0")/.."
prefix=$1
cmp -s environment.yml "$prefix/environment.yml" && exit 0

have() { command -v "$1" >/dev/null 2>&1; }

echo "Installing libraries into $prefix"
if have micromamba; then
    micromamba create --quiet --yes --prefix "$prefix" --file environment.yml
elif have mamba; then
    mamba env create --quiet --yes --prefix "$prefix" --file environment.yml
elif have conda; then
    conda env create --quiet --yes --prefix "$prefix" --file environment.yml
else
    echo "Diorama needs libraries that this system lacks. Either install micromamba, mamba or" >&2
    echo "conda and try again, or install these with their headers:" >&2
    sed -n '/^dependencies:/,$s/^  - /    /p' environment.yml >&2
    exit 1
fi
cp environment.yml "$prefix/environment.yml"
