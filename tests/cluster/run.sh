#!/bin/bash
# Renders through the job scripts in docs/jobs/ and a real one-node Slurm, and compares with a local
# render. Slurm runs without authentication, so it is kept in a network namespace of its own.
set -euo pipefail

if [ "${1:-}" != --isolated ]; then
    [ "$(id -u)" = 0 ] || { echo "error: starting Slurm needs root" >&2; exit 1; }
    exec unshare --net bash "$0" --isolated
fi

export KINRENDER=${KINRENDER:-$PWD/kinrender}
jobs=$PWD/docs/jobs
scene=(scene.txt --size 320x180 --duration 2 --quiet)
work=$(mktemp -d)
daemons=()

finish() {
    local status=$?
    if [ ${#daemons[@]} -gt 0 ]; then
        kill "${daemons[@]}" || true
        wait
    fi
    [ $status = 0 ] || tail -n 20 "$work"/*.log "$work"/*.out || true
    rm -rf "$work"
}
trap finish EXIT
cd "$work"
echo 'prey p; seeker { at -3 2 }; spider { at -2 -1; chase p }; humanoid { at 0 2 }' > scene.txt

start_slurm() {
    ip link set lo up
    # With no address but 127.0.0.1, getaddrinfo takes the machine to have no IPv4.
    ip address add 127.0.0.2/8 dev lo
    mkdir state spool
    export SLURM_CONF=$work/slurm.conf
    cat > "$SLURM_CONF" << END
ClusterName=test
SlurmctldHost=$(uname -n | cut -d. -f1)(127.0.0.1)
SlurmUser=root
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
NodeName=node NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=node Default=YES State=UP
END
    slurmctld -D > slurmctld.log 2>&1 &
    daemons+=($!)
    slurmd -D -N node > slurmd.log 2>&1 &
    daemons+=($!)
    for _ in $(seq 60); do
        [ "$(sinfo --noheader --format %t 2> /dev/null)" != idle ] || return 0
        sleep 1
    done
    echo "error: the Slurm node did not come up" >&2
    return 1
}

submit() {
    timeout 300 sbatch --quiet --wait "$@"
}

start_slurm
"$KINRENDER" "${scene[@]}" -o local/

submit --array=1,2,4,5 "$jobs/slurm-array.sh" 5 "${scene[@]}" -o slurm/
[ "$(find slurm -type f | wc -l)" = 48 ]
submit --array=3 "$jobs/slurm-array.sh" 5 "${scene[@]}" -o slurm/
diff -r local slurm
echo "ok a Slurm array, with one part done later"

sh "$jobs/parallel.sh" 5 "${scene[@]}" -o 'GNU parallel/'
diff -r local 'GNU parallel'
sh "$jobs/parallel.sh" 5 "${scene[@]}" -o - | cmp - <(cat local/*)
echo "ok GNU parallel, to a folder and to a stream"

"$KINRENDER" "${scene[@]}" -o whole/all.gif --poses whole/poses.csv
sh "$jobs/parallel.sh" 3 "${scene[@]}" -o joined/all.gif --poses joined/poses.csv
diff -r whole joined
submit --array=1-3 "$jobs/slurm-array.sh" 3 "${scene[@]}" -o array/all.gif --poses array/poses.csv
diff -r whole array
echo "ok outputs that are one file come out whole"

# shellcheck disable=SC2016
submit --array=1-2 --wrap "$(printf 'sh %q $SLURM_ARRAY_TASK_ID $SLURM_ARRAY_TASK_ID %q data/ %s' \
    "$jobs/seeds.sh" "${scene[0]}" "${scene[*]:1}")"
sh "$jobs/seeds.sh" 1 3 "${scene[0]}" data/ "${scene[@]:1}"
for seed in 1 2 3; do
    "$KINRENDER" "${scene[@]}" --seed $seed -o wanted/seed_$seed/ --poses wanted/seed_$seed/poses.csv
done
diff -r wanted data
[ "$(cksum < data/seed_1/poses.csv)" != "$(cksum < data/seed_2/poses.csv)" ]
echo "ok a data set of seeds, begun on Slurm and finished here"
