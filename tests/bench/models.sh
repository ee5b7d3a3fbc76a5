#!/bin/bash
# Measures meshes, robots and logs, on files that it makes. A figure is the median over RUNS rounds.
set -euo pipefail
export LC_ALL=C
program=${KINRENDER:-$PWD/kinrender}
write_ball=${WRITE_BALL:?run this through: make bench}
runs=${RUNS:-5}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# 36 links of 10,404 triangles, each in a file of its own: four limbs of nine.
write_robot() {
    echo '<robot name="bench"><link name="base"/>'
    for link in $(seq 0 35); do
        local parent=link$((link - 1)) origin='xyz="0.1 0 0"'
        if ((link % 9 == 0)); then
            parent=base origin="rpy=\"0 -0.6 $((link / 9 * 157))e-2\""
        fi
        "$write_ball" 51 > "link$link.stl"
        echo "<link name=\"link$link\"><visual><geometry>"
        echo "<mesh filename=\"link$link.stl\" scale=\"0.08 0.05 0.05\"/></geometry></visual></link>"
        echo "<joint name=\"joint$link\" type=\"continuous\"><origin $origin/><axis xyz=\"0 1 0\"/>"
        echo "<parent link=\"$parent\"/><child link=\"link$link\"/></joint>"
    done
    echo '</robot>'
}

# That many rows of the robot's joints.
write_log() {
    awk -v rows="$1" 'BEGIN {
        for (row = 0; row < rows; row++)
            for (joint = 0; joint < 36; joint++)
                printf "%.3f%s", 0.3 * sin(row / 15 + joint), joint < 35 ? "," : "\n"
    }'
}

# Adds a line to NAME.cpu, in seconds, and to NAME.peak, in MB.
measure() {
    local name=$1
    shift
    env time -o cost -f '%U %S %M' "$program" -q "$@" > /dev/null
    awk -v name="$name" '{ print $1 + $2 >> name ".cpu"; print $3 / 1024 >> name ".peak" }' cost
}

median() {
    sort -g "$1" | awk '{ v[NR] = $1 } END { print (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }'
}

row() {
    printf '%-58s %8.2f s of CPU %6.0f MB\n' "$2" "$(median "$1.cpu")" "$(median "$1.peak")"
}

write_robot > robot.urdf
write_log 300 > short.csv
write_log 100000 > long.csv
for _ in $(seq 10); do cat long.csv; done > longest.csv
"$write_ball" 96 > small.stl
"$write_ball" 304 > large.stl
echo 'frames 1; repeat i 100 { mesh "large.stl" { translate (3 * i) 0 0 } }' > copies.txt

motion=(robot.urdf --motion short.csv --motion-fps 30)
for _ in $(seq "$runs"); do
    measure first "${motion[@]}" -o first.png
    measure frames "${motion[@]}" -o - --format raw
    measure small info small.stl --duration 0.04
    measure large info large.stl --duration 0.04
    measure copies info copies.txt
    measure long info robot.urdf --motion long.csv --motion-fps 1000
    measure longest info robot.urdf --motion longest.csv --motion-fps 1000
done

echo
row first 'robot of 370,000 triangles: its first frame'
row frames 'the same: 300 frames at 1280x720, with shadows all'
row small 'loading a mesh of 37,000 triangles'
row large 'loading a mesh of 370,000 triangles'
row copies 'loading 100 copies of that'
row long 'the robot with a log of 100,000 rows: loading and survey'
row longest 'the same with a million rows'
