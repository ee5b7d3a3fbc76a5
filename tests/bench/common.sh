# shellcheck shell=bash disable=SC2034
# What the benchmarks share. Sourcing it enters a scratch folder, which goes when the script ends.
set -euo pipefail
export LC_ALL=C
program=${KINRENDER:-$PWD/kinrender}
scenes=$PWD/tests/bench
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Runs a command, and adds a line to each of NAME.wall and NAME.cpu, in seconds, and NAME.peak, in MB.
measure() {
    local name=$1 TIMEFORMAT='%3R %3U %3S'
    shift
    { time env time -o peak -f %M "$@" > /dev/null 2>&3; } 3>&2 2> cost
    paste cost peak | awk -v name="$name" '{
        print $1 >> name ".wall"; print $2 + $3 >> name ".cpu"; print $4 / 1024 >> name ".peak"
    }'
}

median() {
    sort -g "$@" | awk '{ v[NR] = $1 } END { print (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }'
}

ratio_heading() {
    printf '\n%-58s %8s %8s %-2s %6s\n' 'A / B' A B '' ratio
}

# ratio_row TITLE UNIT FILE FILE: the median of each file, and of each round's ratio.
ratio_row() {
    printf '%-58s %8.3f %8.3f %-2s %6.2f\n' "$1" "$(median "$3")" "$(median "$4")" \
        "$2" "$(paste "$3" "$4" | awk '{ print $1 / $2 }' | median)"
}

# A URDF of 36 links of 10,404 triangles, each in a file of its own: four limbs of nine.
write_robot() {
    echo '<robot name="bench"><link name="base"/>'
    for link in $(seq 0 35); do
        local parent=link$((link - 1)) origin='xyz="0.1 0 0"'
        if ((link % 9 == 0)); then
            parent=base origin="rpy=\"0 -0.6 $((link * 157 / 9))e-2\""
        fi
        "${WRITE_BALL:?run this through make}" 51 > "link$link.stl"
        echo "<link name=\"link$link\"><visual><geometry>"
        echo "<mesh filename=\"link$link.stl\" scale=\"0.08 0.05 0.05\"/></geometry></visual></link>"
        echo "<joint name=\"joint$link\" type=\"continuous\"><origin $origin/><axis xyz=\"0 1 0\"/>"
        echo "<parent link=\"$parent\"/><child link=\"link$link\"/></joint>"
    done
    echo '</robot>'
}
