#!/bin/sh
# Runs build/fuzz/NAME_fuzz for some seconds. It starts from the files in tests/fuzz/NAME/ and, for
# scenes, from the examples; what it learns and any input that fails stay under build/fuzz/.
#   run.sh NAME_fuzz SECONDS
set -eu
name=${1%_fuzz}
seconds=$2
corpus=build/fuzz/corpus/$name
mkdir -p "$corpus"

set -- "$corpus"
if [ -d "tests/fuzz/$name" ]; then
    set -- "$@" "tests/fuzz/$name"
fi
if [ "$name" = scene ]; then
    set -- "$@" scenes src/creatures
fi
if [ -f "tests/fuzz/$name.dict" ]; then
    set -- "-dict=tests/fuzz/$name.dict" "$@"
fi
exec "build/fuzz/${name}_fuzz" -max_total_time="$seconds" -timeout=60 -rss_limit_mb=4096 \
    -artifact_prefix="build/fuzz/$name-" "$@"
