#!/bin/bash
# Remakes the README's pictures. `make gallery` runs it from the top folder.
set -euo pipefail
program=${KINRENDER:-./kinrender}
folder=docs/gallery
most_bytes=3000000

# clip SCENE FRAMES: frames are counted at 20 a second.
clip() {
    "$program" "scenes/$1.txt" --size 384x216 --fps 20 --frames "$2" -o "$folder/$1.gif"
}

"$program" scenes/zoo.txt --size 1600x900 --frame 37 --compression small -o "$folder/zoo.png"
KINRENDER=$program bash "$folder/labels.sh" "$folder/labels.png"
clip humanoid 40-119
clip flamingo 60-125
clip spider 100-165
clip seekers 8-107

bytes=$(cat "$folder"/*.gif "$folder"/*.png | wc -c)
echo "The gallery takes $bytes bytes."
if [ "$bytes" -ge "$most_bytes" ]; then
    echo "error: that is over its limit of $most_bytes" >&2
    exit 1
fi
