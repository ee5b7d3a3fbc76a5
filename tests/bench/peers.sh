#!/bin/bash
# Races MuJoCo's renderer on software GL. Both programs read the same URDF and log, and write 90 PNG
# files with a moving camera, shadows and antialiasing. Each round runs each once.
#   MUJOCO_PYTHON  a Python that has mujoco and pillow; without one the race is skipped
#   ROBOT          a URDF of about a person's size, to race in place of the script's own
#   KEEP           a folder for the last round's frames
robot=${ROBOT:+$(realpath "$ROBOT")}
keep=${KEEP:+$(realpath -m "$KEEP")}
# shellcheck source=tests/bench/common.sh
. tests/bench/common.sh
python=${MUJOCO_PYTHON:-python3}
runs=${RUNS:-3}

# shape GEOMETRY 'X Y Z' 'R G B'
shape() {
    echo "<visual><origin xyz=\"$2\"/><geometry><$1/></geometry>"
    echo "<material name=\"$3\"><color rgba=\"$3 1\"/></material></visual>"
}

ball() {
    shape "sphere radius=\"$1\"" "$2" "$3"
}

# rod RADIUS LENGTH MIDDLE_Z COLOUR
rod() {
    shape "capsule radius=\"$1\" length=\"$2\"" "0 0 $3" "$4"
}

# link NAME PARENT 'X Y Z' SHAPES
link() {
    echo "<link name=\"$1\">$4</link><joint name=\"$1_pitch\" type=\"continuous\">"
    echo "<origin xyz=\"$3\"/><axis xyz=\"0 1 0\"/><parent link=\"$2\"/><child link=\"$1\"/></joint>"
}

# An astronaut of 28 solids: write_person NUMBER 'X Y' SUIT_COLOUR
write_person() {
    local n=$1 suit=$3 white='0.9 0.9 0.92' grey='0.3 0.32 0.38' side
    link "waist$n" stage "$2 0.95" "$(shape 'box size="0.2 0.3 0.14"' '0 0 0' "$grey")"
    link "trunk$n" "waist$n" '0 0 0.07' "$(rod 0.17 0.18 0.22 "$suit"; rod 0.06 0.06 0.5 "$grey"
        shape 'box size="0.08 0.18 0.14"' '0.17 0 0.27' "$white")"
    link "helmet$n" "trunk$n" '0 0 0.52' "$(ball 0.14 '0 0 0.12' "$white"; ball 0.11 '0.05 0 0.12' '0.95 0.7 0.2'
        ball 0.045 '0 0.13 0.12' "$suit"; ball 0.045 '0 -0.13 0.12' "$suit"
        rod 0.008 0.15 0.32 "$grey"; ball 0.025 '0 0 0.41' "$suit")"
    for side in '' -; do
        link "thigh$n$side" "waist$n" "0 ${side}0.11 -0.08" "$(ball 0.09 '0 0 0' "$white"; rod 0.08 0.36 -0.2 "$suit")"
        link "shin$n$side" "thigh$n$side" '0 0 -0.4' "$(ball 0.085 '0.01 0 0' "$grey"; rod 0.065 0.36 -0.2 "$suit")"
        link "boot$n$side" "shin$n$side" '0 0 -0.4' "$(shape 'box size="0.27 0.13 0.1"' '0.04 0 -0.02' "$white")"
        link "arm$n$side" "trunk$n" "0 ${side}0.23 0.37" "$(ball 0.085 '0 0 0' "$white"; rod 0.055 0.26 -0.15 "$suit")"
        link "forearm$n$side" "arm$n$side" '0 0 -0.29' "$(rod 0.048 0.24 -0.12 "$suit"; ball 0.06 '0 0 -0.29' "$grey")"
    done
}

write_figures() {
    echo '<robot name="figures"><link name="stage"/>'
    write_person 0 '-2.4 -0.8' '0.85 0.3 0.3'
    write_person 1 '-1.2 1.2' '0.25 0.5 0.75'
    write_person 2 '0 -0.3' '0.9 0.65 0.2'
    write_person 3 '1.2 1.5' '0.3 0.65 0.4'
    write_person 4 '2.3 -1' '0.6 0.4 0.75'
    echo '</robot>'
}

# Every joint of a URDF swings, with its root where it stands.
write_swinging_log() {
    "$program" -q export "$1" --angles --frame 0 -o rest.csv
    awk -F, -v OFS=, 'NR == 1 { print } NR == 2 {
        for (row = 0; row < 90; row++) {
            $1 = row / 30
            for (column = 9; column <= NF; column++) $column = 0.25 * sin(row / 6 + column * column)
            print
        }
    }' rest.csv
}

# race NAME URDF WIDTH HEIGHT CAMERA_DISTANCE
race() {
    local name=$1 urdf=$2 width=$3 height=$4 distance=$5
    write_swinging_log "$urdf" > "$name.csv"
    cat > "$name.txt" << END
size $width $height; frames 90; shadows all; light 1 2 1.2
model { file "$urdf"; motion "$name.csv" }
let turn (0.2 + 0.15 * t)
camera { position ($distance * sin(turn)) (0.85 + 0.2 * $distance) ($distance * cos(turn)); target 0 0.85 0; fov 48 }
END
    for round in $(seq "$runs"); do
        echo "$name: round $round of $runs" >&2
        rm -rf "$name"
        measure "$name.ours" "$program" -q "$name.txt" -o "$name/kinrender/"
        measure "$name.theirs" "$python" "$scenes/mujoco_frames.py" "$urdf" "$name.csv" \
            "$name/mujoco" "$width" "$height" "$distance"
    done
    printf '\n%s, on one thread\n' "$name"
    "$program" -q "$name.txt" -o stats/ -j 1 --stats 2>&1
    if [ -n "$keep" ]; then
        mkdir -p "$keep"
        cp -R "$name" "$keep/"
    fi
}

if ! version=$(MUJOCO_GL=osmesa "$python" -c 'import PIL, mujoco; print(mujoco.__version__)' 2> /dev/null); then
    echo "skipped: $python cannot import mujoco and pillow on OSMesa; see docs/performance.md"
    exit 0
fi
write_figures > figures.urdf
[ -n "$robot" ] || write_robot > robot.urdf
race figures figures.urdf 1920 1080 8
race robot "${robot:-robot.urdf}" 1280 720 4

ratio_heading
for name in figures robot; do
    ratio_row "$name: MuJoCo $version / kinrender, wall time" s "$name.theirs.wall" "$name.ours.wall"
    ratio_row "$name: CPU time" s "$name.theirs.cpu" "$name.ours.cpu"
    ratio_row "$name: peak memory" MB "$name.theirs.peak" "$name.ours.peak"
done
