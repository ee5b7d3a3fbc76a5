#!/bin/bash
# Draws a frame beside its mask, its depth and its keypoints, for the page on data sets.
set -euo pipefail
export LC_ALL=C
program=${KINRENDER:-./kinrender}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$program" - -q --frame 20 -o "$work/frame.png" --masks "$work/mask/" --depth "$work/depth/" \
    --coco "$work/coco.json" << 'END'
size 400 400; shadows all
camera { position 3.4 1.7 2.6; target 0.1 0.8 0; fov 33 }
ground { height (0.12 * noise(x, z)); color #b5c99a }
humanoid { at -0.3 0.5 }
flamingo { at -0.6 -0.9 }
spider { at 0.35 -0.35; scale 0.45 }
END

# A dot for each of the person's keypoints: yellow if it is visible, and red if it is hidden.
dots=$(grep -m 1 '"category_id":1,' "$work/coco.json" | sed 's/.*"keypoints":\[\([^]]*\)\].*/\1/' | awk -F, '{
    for (i = 1; i < NF; i += 3) {
        if ($(i + 2) > 0) {
            printf ",drawbox=%d:%d:5:5:%s:fill", $i - 2, $(i + 1) - 2, $(i + 2) == 2 ? "yellow" : "red"
        }
    }
}')

ffmpeg -loglevel error -y -i "$work/frame.png" -i "$work/mask/frame.png" -i "$work/depth/frame.png" \
    -filter_complex "[0]split[frame][under];
        [1]format=gray16le,geq='21000 * p(X, Y)':i=n,format=rgb24[mask];
        [2]format=gray16le,geq='if(p(X, Y), min(65535 * pow(2900 / p(X, Y), 2), 65535), 0)':i=n,format=rgb24[depth];
        [under]lutrgb=val/2:val/2:val/2,format=yuv444p$dots,format=rgb24[keypoints];
        [frame][mask][depth][keypoints]hstack=4" -frames:v 1 -compression_level 9 "$1"
