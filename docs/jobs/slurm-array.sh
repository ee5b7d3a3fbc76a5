#!/bin/sh
#SBATCH --job-name=kinrender
#SBATCH --cpus-per-task=2
#SBATCH --time=1:00:00
#
# Renders one shard for each task of a Slurm array. The array runs from 1 to PARTS:
#   sbatch --array=1-8 slurm-array.sh 8 scene.txt -o out/
# An output that is one file, such as a video or --poses, is written whole by part 1.
# PARTS is not read from the array, so that --array=3 can do one failed part again.
set -eu
if [ $# -lt 2 ] || [ -z "${SLURM_ARRAY_TASK_ID:-}" ]; then
    echo "usage: sbatch --array=1-PARTS slurm-array.sh PARTS SCENE [OPTION...]" >&2
    exit 2
fi
parts=$1
shift
exec "${KINRENDER:-kinrender}" --shard "$SLURM_ARRAY_TASK_ID/$parts" --whole-files \
    --jobs "${SLURM_CPUS_PER_TASK:-1}" "$@"
