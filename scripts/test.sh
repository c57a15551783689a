#!/bin/bash
# Runs the built tests, shows what each skipped and why, and ends with the totals.
# Usage: scripts/test.sh BUILD_DIR [CTEST_ARGUMENT...]
set -uo pipefail
build=$1
shift

ctest --test-dir "$build" --output-on-failure --parallel "$(getconf _NPROCESSORS_ONLN)" "$@" |
    tee "$build/test.log"
status=$?
grep -h '^skipped: ' "$build/Testing/Temporary/LastTest.log" | sort | uniq -c
awk '/^ *[0-9]+\/[0-9]+ Test +#/ { if (/ Passed /) passed++; else if (/Skipped/) skipped++; else failed++ }
     END { printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped }' "$build/test.log"
exit $status
