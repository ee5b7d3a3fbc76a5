#!/bin/sh
# Renders a scene in PARTS shards through GNU parallel, with one thread for each:
#   parallel.sh 8 scene.txt -o out/
# An output that is one file, such as a video or --poses, is written whole by part 1.
# Options for parallel itself, such as the machines to use, go in $PARALLEL.
set -eu
if [ $# -lt 2 ]; then
    echo "usage: parallel.sh PARTS SCENE [OPTION...]" >&2
    exit 2
fi
parts=$1
shift
seq "$parts" | parallel --quote --keep-order --halt soon,fail=1 \
    "${KINRENDER:-kinrender}" --shard "{}/$parts" --whole-files --jobs 1 "$@"
