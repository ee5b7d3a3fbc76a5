#!/bin/bash
# Measures the program against plain cairo and against itself. Each round runs every case once, so a
# machine that slows down slows them all. A figure is the median over RUNS rounds, and a ratio is the
# median of each round's ratio.
set -euo pipefail
export LC_ALL=C
program=${KINRENDER:-$PWD/kinrender}
baseline=${BASELINE:?run this through: make bench}
scenes=$PWD/tests/bench
runs=${RUNS:-5}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Runs a command, and adds a line to each of NAME.wall and NAME.cpu, in seconds, and NAME.peak, in MB.
measure() {
    local name=$1 start=$EPOCHREALTIME
    shift
    env time -o cost -f '%U %S %M' "$@"
    awk -v name="$name" -v start="$start" -v end="$EPOCHREALTIME" '{
        print end - start >> name ".wall"; print $1 + $2 >> name ".cpu"; print $3 / 1024 >> name ".peak"
    }' cost
}

render() {
    local name=$1 scene=$2
    shift 2
    rm -rf "$name"
    measure "$name" "$program" -q "$scene" -o "$name/" "$@"
}

one_round() {
    rm -rf plain plain_one
    mkdir plain plain_one
    measure plain "$baseline" draw plain 60
    render flat "$scenes/millipedes.txt"
    measure check "$program" -q check "$scenes/millipedes.txt" flat/
    # These goldens have other bytes, so each is decoded. Passing shows that both draw one picture.
    measure decode "$program" -q check "$scenes/millipedes.txt" plain/ --tolerance 96
    measure plain_one "$baseline" draw plain_one 1
    render one word.txt --frame 0
    render hills "$scenes/hills.txt"
    "$baseline" save hills/frame_000?0.png | awk '{ print 90 * $1 }' >> saving.wall
    render single "$scenes/hills.txt" -j 1
    render double "$scenes/hills.txt" -j 2
    render long "$scenes/hills.txt" -j 2 --duration 30
    render few "$scenes/crowd.txt" --set count=100
    render many "$scenes/crowd.txt" --set count=1000
    measure stepping "$program" info "$scenes/crowd.txt" --set count=1000 --duration 10 > /dev/null
    echo 10 >> simulated
}

median() {
    sort -g | awk '{ v[NR] = $1 } END { print (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }'
}

row() {
    local title=$1 unit=$2 first=$3 second=$4
    printf '%-58s %8.3f %8.3f %-2s %6.2f\n' "$title" "$(median < "$first")" "$(median < "$second")" \
        "$unit" "$(paste "$first" "$second" | awk '{ print $1 / $2 }' | median)"
}

megabytes() {
    cat "$1"/*.png | wc -c | awk '{ print $1 / 1e6 }' > "$1.size"
}

"$program" --version
echo flamingo > word.txt
for round in $(seq "$runs"); do
    echo "round $round of $runs" >&2
    one_round
done
megabytes flat
megabytes plain

printf '\n%-58s %8s %8s %-2s %6s\n' 'A / B' A B '' ratio
row 'millipedes: plain cairo / kinrender' s plain.wall flat.wall
row "millipedes: kinrender's files / plain cairo's" MB flat.size plain.size
row 'millipedes: plain cairo / check' s plain.wall check.wall
row 'millipedes: plain cairo / check that decodes' s plain.wall decode.wall
row 'one frame: plain cairo / a one-word scene' s plain_one.wall one.wall
row "hills: cairo's PNG writer alone / kinrender" s saving.wall hills.wall
row 'hills: one thread / two' s single.wall double.wall
row 'hills: peak memory for 900 frames / 90' MB long.peak double.peak
row 'crowd: CPU for 1,000 spiders / 100' s many.cpu few.cpu
row 'crowd: time simulated / CPU to step and pose 1,000' s simulated stepping.cpu

for scene in millipedes hills; do
    printf '\n%s, on one thread\n' $scene
    "$program" -q "$scenes/$scene.txt" -o stats/ -j 1 --stats 2>&1
done
