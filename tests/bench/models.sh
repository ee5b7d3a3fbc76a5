#!/bin/bash
# Measures robots and logs, on files that it makes. A figure is the median over RUNS rounds.
# shellcheck source=tests/bench/common.sh
. tests/bench/common.sh
runs=${RUNS:-5}

# That many rows of the robot's joints.
write_log() {
    awk -v rows="$1" 'BEGIN {
        for (row = 0; row < rows; row++)
            for (joint = 0; joint < 36; joint++)
                printf "%.3f%s", 0.3 * sin(row / 15 + joint), joint < 35 ? "," : "\n"
    }'
}

row() {
    printf '%-58s %8.2f s of CPU %6.0f MB\n' "$2" "$(median "$1.cpu")" "$(median "$1.peak")"
}

write_robot > robot.urdf
write_log 300 > short.csv
write_log 100000 > long.csv
for _ in $(seq 10); do cat long.csv; done > longest.csv

motion=(robot.urdf --motion short.csv --motion-fps 30)
for _ in $(seq "$runs"); do
    measure first "$program" -q "${motion[@]}" -o first.png
    measure frames "$program" -q "${motion[@]}" -o - --format raw
    measure long "$program" -q info robot.urdf --motion long.csv --motion-fps 1000
    measure longest "$program" -q info robot.urdf --motion longest.csv --motion-fps 1000
done

echo
row first 'robot of 370,000 triangles: its first frame'
row frames 'the same: 300 frames at 1280x720, with shadows all'
row long 'the robot with a log of 100,000 rows: loading and survey'
row longest 'the same with a million rows'
