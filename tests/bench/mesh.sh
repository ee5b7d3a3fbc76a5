#!/bin/bash
# Measures the depth pass on a mesh that this script makes: a ribbed knot, which hides and shadows
# itself. A figure is the median over RUNS rounds.
# shellcheck source=tests/bench/common.sh
. tests/bench/common.sh
runs=${RUNS:-5}
frames=90

# knot ALONG AROUND: a tube of twice their product in triangles, as OBJ.
knot() {
    awk -v along="$1" -v around="$2" 'BEGIN {
        turn = 2 * atan2(0, -1)
        for (i = 0; i < along; i++) {
            u = turn * i / along
            for (k = 0; k < around; k++) {
                v = turn * k / around
                tube = 0.14 + 0.012 * sin(60 * u) + 0.008 * sin(7 * v)
                reach = 0.55 + 0.22 * cos(3 * u) + tube * cos(v)
                print "v", reach * cos(2 * u), reach * sin(2 * u), 0.22 * sin(3 * u) + tube * sin(v)
            }
        }
        for (i = 0; i < along; i++) {
            for (k = 0; k < around; k++) {
                ring = i * around + 1
                next_ring = (i + 1) % along * around + 1
                beside = (k + 1) % around
                print "f", ring + k, next_ring + k, next_ring + beside, ring + beside
            }
        }
    }'
}

# scene FILE COPIES
scene() {
    cat << END
size 1280 720; frames $frames; shadows all; light 1 2 1.2
camera { position 0 1.6 6; target 0 0.9 0 }
repeat i $2 {
  mesh "$1" { translate (2.5 * mod(i, 10)) 1 (-2.5 * floor(i / 10)); rotate_y (40 * t); rotate_z (25 * t) }
}
END
}

# row TITLE FORMULA FILE...: the formula is awk's, over one round's line of each file.
row() {
    printf '%-58s %8.2f\n' "$1" "$(paste "${@:3}" | awk "{ print $2 }" | median)"
}

knot 1850 100 > large.obj
knot 578 32 > small.obj
scene large.obj 1 > large.txt
scene large.obj 100 > copies.txt
scene small.obj 1 > small.txt

for _ in $(seq "$runs"); do
    measure drawing "$program" -q large.txt -o out/
    measure loading "$program" info large.txt
    measure small "$program" info small.txt
    measure one "$program" -q large.txt -o one.png
    measure copies "$program" -q copies.txt -o copies.png
done

printf '\nA moving mesh of 370,000 triangles at 1280x720, with shadows all\n'
row 'ms of CPU a frame' "1000 * (\$1 - \$2) / $frames" drawing.cpu loading.cpu
row 's of CPU to load it' "\$1" loading.cpu
row 'that / the CPU to load a tenth of its triangles' "\$1 / \$2" loading.cpu small.cpu
row 'peak MB' "\$1" drawing.peak
row 'peak memory for 100 copies / one' "\$1 / \$2" copies.peak one.peak
