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

# A whole run: it loads the scene, steps and poses every frame in the survey, and draws a tiny still.
cpu_for() {
    for _ in $(seq "$runs"); do
        env time -o "$work/cost" -f '%U %S' "$program" -q "$scene" --duration "${3:-$seconds}" \
            --set runners="$1" --set obstacles="$2" --size 16x16 --frame 0 -o "$work/still.png"
        awk '{ print $1 + $2 }' "$work/cost"
    done | sort -g | sed -n 1p
}

row() {
    awk -v title="$1" -v a="$2" -v b="$3" \
        'BEGIN { printf "%-58s %8.3f %8.3f s  %6.2f\n", title, a, b, a / b }'
}

usual=$(cpu_for 1000 100)
# A run of one frame does all of that, but for the steps and poses of the time simulated.
stepping=$(awk -v all="$usual" -v rest="$(cpu_for 1000 100 0.03)" 'BEGIN { print all - rest }')
printf '\n%-58s %8s %8s %-2s %6s\n' 'A / B' A B '' ratio
row 'runners: time simulated / CPU to step and pose 1,000' $seconds "$stepping"
row 'runners: time simulated / CPU for the whole run' $seconds "$usual"
row 'runners: CPU for 1,000 / 100' "$usual" "$(cpu_for 100 100)"
row 'runners: CPU among 1,000 obstacles / 100' "$(cpu_for 1000 1000)" "$usual"
