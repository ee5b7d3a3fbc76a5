#!/bin/bash
# The CPU time to step and pose runners among solid shapes, against the time simulated and against a
# tenth as many of either. Each of RUNS rounds runs every case once.
# shellcheck source=tests/bench/common.sh
. tests/bench/common.sh
runs=${RUNS:-3}
seconds=10

# A whole run loads the scene, steps and poses every frame in the survey, and draws a tiny still.
# whole_run NAME RUNNERS OBSTACLES SECONDS
whole_run() {
    measure "$1" "$program" -q "$scenes/obstacles.txt" --set runners="$2" --set obstacles="$3" \
        --duration "$4" --size 16x16 --frame 0 -o still.png
}

for _ in $(seq "$runs"); do
    whole_run usual 1000 100 $seconds
    whole_run instant 1000 100 0.03
    whole_run few 100 100 $seconds
    whole_run cluttered 1000 1000 $seconds
    echo $seconds >> simulated
done
# A run of one frame does all of that, but for the steps and poses of the time simulated.
paste usual.cpu instant.cpu | awk '{ print $1 - $2 }' > stepping.cpu

ratio_heading
ratio_row 'runners: time simulated / CPU to step and pose 1,000' s simulated stepping.cpu
ratio_row 'runners: time simulated / CPU for the whole run' s simulated usual.cpu
ratio_row 'runners: CPU for 1,000 / 100' s usual.cpu few.cpu
ratio_row 'runners: CPU among 1,000 obstacles / 100' s cluttered.cpu usual.cpu
