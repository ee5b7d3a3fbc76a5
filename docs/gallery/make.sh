#!/bin/bash
# Remakes the README's pictures. `make gallery` runs it from the top folder.
set -euo pipefail
program=${KINRENDER:-./kinrender}
folder=docs/gallery
most_bytes=5000000

# clip NAME ARGUMENT...: frames are counted at 20 a second.
clip() {
    local name=$1
    shift
    "$program" --size 384x216 --fps 20 "$@" -o "$folder/$name.gif"
}

KINRENDER=$program bash "$folder/labels.sh" "$folder/labels.png"
clip story scenes/story.txt --size 512x288 --fps 50/3
clip horse scenes/horse.txt --frames 195-264
clip robot scenes/robot/strider.urdf --motion scenes/robot/greet.csv
clip humanoid scenes/humanoid.txt --frames 40-119
clip flamingo scenes/flamingo.txt --frames 60-125

bytes=$(cat "$folder"/*.gif "$folder"/*.png | wc -c)
echo "The gallery takes $bytes bytes."
if [ "$bytes" -ge "$most_bytes" ]; then
    echo "error: that is over its limit of $most_bytes" >&2
    exit 1
fi
