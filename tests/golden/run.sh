#!/bin/sh
# Checks a few small frames of each scenes/NAME.txt against tests/golden/NAME/. Arguments go to
# `kinrender check`, so --update remakes the frames.
set -u
program=${KINRENDER:-./kinrender}
status=0
for scene in scenes/*.txt; do
    name=$(basename "$scene" .txt)
    if "$program" check "$scene" "tests/golden/$name/" --size 320x180 --frames 0-:75 -q "$@"; then
        echo "ok tests/golden/$name"
    else
        echo "FAILED tests/golden/$name; if the change is meant, run \`make golden\`"
        status=1
    fi
done
exit $status
