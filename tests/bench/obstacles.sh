#!/bin/bash
# The CPU time to step and pose runners among solid shapes, against the time simulated and against a
# tenth as many of either. A figure is the least of RUNS runs.
set -euo pipefail
export LC_ALL=C
program=${KINRENDER:-$PWD/kinrender}
scene=$PWD/tests/bench/obstacles.txt
runs=${RUNS:-3}
seconds=10
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The survey steps and poses every frame. Loading and one tiny still add about a sixth.
cpu_for() {
    for _ in $(seq "$runs"); do
        env time -o "$work/cost" -f '%U %S' "$program" -q "$scene" --duration $seconds \
            --set runners="$1" --set obstacles="$2" --size 16x16 --frame 0 -o "$work/still.png"
        awk '{ print $1 + $2 }' "$work/cost"
    done | sort -g | sed -n 1p
}

row() {
    awk -v title="$1" -v a="$2" -v b="$3" \
        'BEGIN { printf "%-58s %8.3f %8.3f s  %6.2f\n", title, a, b, a / b }'
}

usual=$(cpu_for 1000 100)
printf '\n%-58s %8s %8s %-2s %6s\n' 'A / B' A B '' ratio
row 'runners: time simulated / CPU for 1,000 and 100 obstacles' $seconds "$usual"
row 'runners: CPU for 1,000 / 100' "$usual" "$(cpu_for 100 100)"
row 'runners: CPU among 1,000 obstacles / 100' "$(cpu_for 1000 1000)" "$usual"
