#!/bin/bash
# Measures the program against plain cairo and against itself. Each round runs every case once, so a
# machine that slows down slows them all. A figure is the median over RUNS rounds, and a ratio is the
# median of each round's ratio.
# shellcheck source=tests/bench/common.sh
. tests/bench/common.sh
baseline=${BASELINE:?run this through make}
runs=${RUNS:-5}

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
    measure stepping "$program" info "$scenes/crowd.txt" --set count=1000 --duration 10
    echo 10 >> simulated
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

ratio_heading
ratio_row 'millipedes: plain cairo / kinrender' s plain.wall flat.wall
ratio_row "millipedes: kinrender's files / plain cairo's" MB flat.size plain.size
ratio_row 'millipedes: plain cairo / check' s plain.wall check.wall
ratio_row 'millipedes: plain cairo / check that decodes' s plain.wall decode.wall
ratio_row 'one frame: plain cairo / a one-word scene' s plain_one.wall one.wall
ratio_row "hills: cairo's PNG writer alone / kinrender" s saving.wall hills.wall
ratio_row 'hills: one thread / two' s single.wall double.wall
ratio_row 'hills: peak memory for 900 frames / 90' MB long.peak double.peak
ratio_row 'crowd: CPU for 1,000 spiders / 100' s many.cpu few.cpu
ratio_row 'crowd: time simulated / CPU to step and pose 1,000' s simulated stepping.cpu

for scene in millipedes hills; do
    printf '\n%s, on one thread\n' $scene
    "$program" -q "$scenes/$scene.txt" -o stats/ -j 1 --stats 2>&1
done
