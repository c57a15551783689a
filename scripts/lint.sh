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
        find include src tools games examples bench tests web site -name '*.[ch]' 2>/dev/null | sort
    fi
}

scripts/check-includes.sh
c_files "$@" | xargs clang-format --dry-run --Werror
# One file to a process: clang-tidy 14 misreads va_list in every file after its first.
windows='(platform/windows|/windows/.*)\.c$'
web='^(web|site|bench/web)/.*\.c$'
c_files "$@" | grep '\.c$' | grep -vE "$windows|$web" |
    xargs -r -n 1 -P "$(getconf _NPROCESSORS_ONLN)" clang-tidy --quiet -p "$build" \
        --extra-arg=-fno-caret-diagnostics
# The desktop's build does not list the browser's files, but they read as its own would.
for file in $(c_files "$@" | grep -E "$web"); do
    clang-tidy --quiet "$file" -- -std=gnu17 -Iinclude -Isrc -Ibench -Igames/squad -Itools \
        -Itools/diorama $(sed -n 's/^JANSSON_INCLUDEDIR:[A-Z]*=/-isystem/p' "$build/CMakeCache.txt")
done
# The linker chooses the names of wrappers, and Windows' handles are numbers.
for file in $(c_files "$@" | grep -E "$windows"); do
    cmocka=${DIO_WINDOWS_TOOLS:-.deps-windows}/prefix/include
    [ -d "$cmocka" ] || { echo "skipped $file: it needs make test-windows" && continue; }
    clang-tidy --quiet --checks=-bugprone-reserved-identifier,-performance-no-int-to-ptr "$file" -- \
        --target=x86_64-w64-mingw32 -std=gnu17 -Iinclude -Isrc -Itests -isystem "$cmocka" \
        $([ "${file%%/*}" != tests ] || echo -include tests/support/windows/posix.h)
done
[ $# -gt 0 ] && exit 0

[ -x node_modules/.bin/eslint ] || npm install --no-audit --no-fund --no-package-lock
npm run --silent lint
echo "lint: clean"
