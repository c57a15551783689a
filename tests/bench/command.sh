#!/bin/sh
# Runs diorama-bench as a user would, and looks at everything but the times. Usage: command.sh PROGRAM
set -eux
bench=$1

"$bench" sprites --tsv --frames 1 --only diorama,pixman,sdl-soft --asset ignored.r2d4 >rows
sed -E 's/[0-9]+\.[0-9]+/N/g' rows >shape
{
    printf 'scene\tcontender\tmedian_ms\tp95_ms\n'
    printf 'sprites\t%s\tN\tN\n' diorama pixman sdl-soft
} | diff - shape

VK_DRIVER_FILES=none VK_ICD_FILENAMES=none \
    "$bench" mesh --frames 1 --only diorama-1t,raw-gpu --screenshot mesh.png >table
grep -q 'GPU contenders are left out' table
grep -q diorama-1t table
test -s mesh.png

# shellcheck disable=SC2046 # a word for each scene
"$bench" --frames 1 --only diorama $("$bench" --list | grep -o '^c-[a-z-]*') >table
grep -q '^c-store' table

"$bench" --list | grep -q sprites-turned

for misuse in sprite 'mesh --only pixman' '--only diorama,' '--screenshot all.png' '--frames 0'; do
    status=0
    # shellcheck disable=SC2086 # several arguments
    "$bench" $misuse || status=$?
    test $status = 2
done
