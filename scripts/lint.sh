#!/bin/sh
# Runs every static check. With files named, runs only the C checks, on those files.
# Usage: scripts/lint.sh BUILD_DIR [FILE...]
set -eu
cd "$(dirname "$0")/.."
build=$1
shift

c_files() {
    if [ $# -gt 0 ]; then
        printf '%s\n' "$@"
    else
        find include src tools games examples bench tests -name '*.[ch]' 2>/dev/null | sort
    fi
}

scripts/check-includes.sh
c_files "$@" | xargs clang-format --dry-run --Werror
# One file to a process: clang-tidy 14 misreads va_list in every file after its first.
c_files "$@" | grep '\.c$' |
    xargs -r -n 1 -P "$(getconf _NPROCESSORS_ONLN)" clang-tidy --quiet -p "$build" \
        --extra-arg=-fno-caret-diagnostics
[ $# -gt 0 ] && exit 0

[ -x node_modules/.bin/eslint ] || npm install --no-audit --no-fund --no-package-lock
npm run --silent lint
echo "lint: clean"
