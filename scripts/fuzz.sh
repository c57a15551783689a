#!/bin/sh
# Runs libFuzzer under ASan and UBSan on each parser in turn, or on those named. Needs Clang and
# its runtime libraries. What it finds goes to build-fuzz/found/; once that is mended, keep the
# input in tests/fuzz/cases/.
# Usage: scripts/fuzz.sh [SECONDS [TARGET...]]
set -eu
cd "$(dirname "$0")/.."
seconds=${1:-300}
[ $# -eq 0 ] || shift

make build-fuzz/configured BUILD=build-fuzz CMAKE_FLAGS="-DCMAKE_C_COMPILER=clang \
    -DCMAKE_C_FLAGS_RELEASE=-O1 -DDIO_SANITIZE=fuzzer-no-link,address,undefined"
PATH="$PWD/.deps/bin:$PATH" cmake --build build-fuzz --target fuzzer
export LSAN_OPTIONS="suppressions='$PWD/tests/support/leaks.supp':print_suppressions=0"
status=0
for target in ${*:-$(ls tests/fuzz/cases)}; do
    mkdir -p "build-fuzz/corpus/$target" build-fuzz/found
    log=build-fuzz/$target.log
    DIO_FUZZ_TARGET=$target build-fuzz/fuzzer -max_total_time="$seconds" -timeout=20 \
        -rss_limit_mb=2048 -artifact_prefix="build-fuzz/found/$target-" \
        "build-fuzz/corpus/$target" "tests/fuzz/cases/$target" >"$log" 2>&1 || status=1
    echo "$target: $(grep -E '^(Done|SUMMARY)' "$log")"
done
exit $status
