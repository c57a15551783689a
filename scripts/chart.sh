#!/bin/sh
# Draws the benchmark's chart: for each scene, how many times as fast the software renderer is as
# the fastest peer on the CPU.
# Usage: diorama-bench --tsv | scripts/chart.sh >docs/images/speed.svg
set -eu
awk -F '\t' '
function bar(y, ratio, color) {
    printf "<rect x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"12\" fill=\"%s\"/>\n", LEFT, y, ratio * unit, color
    printf "<text x=\"%.1f\" y=\"%d\" font-size=\"11\">%.1f×</text>\n", LEFT + ratio * unit + 5, y + 10, ratio
}
{ ms[$1, $2] = $3 }
$2 == "pixman" || $2 == "sdl-soft" {
    if (!($1 in peer)) scenes[count++] = $1
    if (!($1 in peer) || $3 < ms[$1, peer[$1]]) peer[$1] = $2
}
END {
    LEFT = 200
    for (s in peer) if (ms[s, peer[s]] / ms[s, "diorama"] > most) most = ms[s, peer[s]] / ms[s, "diorama"]
    unit = 500 / most
    printf "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"760\" height=\"%d\" ", 50 + 36 * count
    print "font-family=\"sans-serif\" font-size=\"13\" fill=\"#222\">"
    print "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>"
    print "<text x=\"12\" y=\"24\">Times as fast as the peer</text>"
    print "<text x=\"" LEFT "\" y=\"24\" fill=\"#3b6fc4\">■ one thread</text>"
    print "<text x=\"" LEFT + 110 "\" y=\"24\" fill=\"#c97a00\">■ every core</text>"
    for (i = 0; i < count; i++) {
        s = scenes[i]
        y = 44 + 36 * i
        printf "<text x=\"12\" y=\"%d\">%s <tspan fill=\"#777\">/ %s</tspan></text>\n", y + 17, s, peer[s]
        bar(y, ms[s, peer[s]] / ms[s, "diorama-1t"], "#3b6fc4")
        bar(y + 13, ms[s, peer[s]] / ms[s, "diorama"], "#e8a020")
    }
    print "</svg>"
}'
