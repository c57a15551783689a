#!/bin/sh
# Plays each game headless, and says how even its frames are and whether its memory grows.
# Usage: scripts/steady.sh BUILD_DIR [MINUTES [GAME...]]    the games are lantern, squad and prince
#
# A frame's time is the processor time of the one thread that runs it. The play is the same each
# time, so it is run three times and each frame counts with its least: what else runs on the machine
# only adds. The last two columns are of the first run alone. The times are left in BUILD_DIR/steady.
# The status is 1 if any frame but the first takes over twice the median, or if the second half of a
# run raises the peak of memory by over 2 MB.
set -eu
build=$(cd "$1" && pwd)
source=$(cd "$(dirname "$0")/.." && pwd)
frames=$(awk "BEGIN { print int(${2:-10} * 3600) }")
shift
[ $# -eq 0 ] || shift
[ $# -gt 0 ] || set -- lantern squad prince
out=$build/steady
mkdir -p "$out"

# measure NAME COMMAND...: adds the run's frames to NAME.tsv, and its growth in KB to NAME.growth.
measure() {
    name=$1
    shift
    for pass in 1 2 3; do
        "$@" --backend soft --threads 1 --frame-times "$out/pass$pass.tsv" >"$out/log" ||
            { cat "$out/log" && exit 2; }
    done
    paste "$out"/pass[123].tsv | awk -v growth="$out/$name.growth" '
        NR > 2 {
            least = $2 < $5 ? $2 : $5
            print $1 "\t" (least < $8 ? least : $8) "\t" (peak[NR] = $3) "\t" $2
        }
        END { print peak[NR] - peak[int(NR / 2)] >>growth }' >>"$out/$name.tsv"
}

lantern() {
    rm -rf "$out/lantern"
    cp -R "$source/games/lantern" "$out"
    rm "$out"/lantern/tests/*.test.js
    sed "s/FRAMES = 0/FRAMES = $frames/" "$source/bench/lantern-nights.js" >"$out/lantern/tests/nights.test.js"
    measure lantern "$build/diorama" test "$out/lantern"
}

# From the title through the missions, with their screens. A player's sound is mixed on another thread.
squad() {
    measure squad "$build/diorama-squad" --headless --tour --frames "$frames"
}

# The title, its films and the demo; then the solutions of the levels.
prince() {
    measure prince "$build/diorama-prince" --headless --frames 6000
    measure prince "$build/diorama-prince" --frames "$frames" "$source"/games/prince/campaign/solutions/*.trace
}

status=0
printf 'game\tframes\tmedian_ms\t99.9%%_ms\tworst_ms\tover_twice\tpeak_mb\tgrowth_mb\tonce_worst\tonce_over\n'
for game; do
    : >"$out/$game.tsv"
    : >"$out/$game.growth"
    "$game"
    growth=$(sort -n "$out/$game.growth" | tail -n 1)
    once=$(cut -f 4 "$out/$game.tsv" | sort -n | awk '
        { time[NR] = $1 / 1000 }
        END {
            for (i = NR; time[i] > 2 * time[int((NR + 1) / 2)]; i--);
            printf "%.2f\t%d", time[NR], NR - i
        }')
    sort -n -k 2 "$out/$game.tsv" | awk -v game="$game" -v growth="$growth" -v once="$once" '
        { time[NR] = $2 / 1000; if ($3 > peak) peak = $3 }
        END {
            median = time[int((NR + 1) / 2)]
            for (i = NR; time[i] > 2 * median; i--) over++
            printf "%s\t%d\t%.2f\t%.2f\t%.2f\t%d\t%.1f\t%.1f\t%s\n", game, NR, median,
                time[int(NR * 0.999)], time[NR], over, peak / 1000, growth / 1000, once
            exit over > 0 || growth > 2000
        }' || status=1
done
exit $status
