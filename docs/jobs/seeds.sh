#!/bin/sh
# Makes a labelled data set: FOLDER/seed_N/ holds the frames and poses.csv of each seed.
#   seeds.sh 1 100 scene.txt data/ --size 640x360
# poses.csv appears last, so a seed that has one is finished, and a second run passes over it.
set -eu
if [ $# -lt 4 ]; then
    echo "usage: seeds.sh FIRST LAST SCENE FOLDER [OPTION...]" >&2
    exit 2
fi
seeds=$(seq "$1" "$2")
scene=$3
folder=${4%/}
shift 4
for seed in $seeds; do
    part=$folder/seed_$seed
    if [ ! -f "$part/poses.csv" ]; then
        "${KINRENDER:-kinrender}" "$scene" --seed "$seed" -o "$part/" --poses "$part/poses.csv" "$@"
    fi
done
