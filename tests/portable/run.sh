#!/bin/bash
# Checks docs/ci.md's promise of the same poses and pixels, however the program is built and
# run. The arguments choose among these parts; with none, all run.
#   compilers  gcc and clang, at -O0 and at -Ofast, which the build must make an exact -O3
#   fma        with FMA and AVX2 hidden from the C library
#   cairo      with cairo 1.18 from conda-forge, which needs micromamba
#   arm64      the poses alone, under qemu-user
#   threads    under ThreadSanitizer
set -euo pipefail
shopt -s inherit_errexit
top=build/portable
scenes=(tests/portable/solvers.txt scenes/*.txt)
pictured=("${scenes[@]}" tests/portable/meshes.txt)
frames=(--size 480x270 --frames 0-:50 -q)

build() {
    local name=$1
    shift
    "${MAKE:-make}" --no-print-directory -s -j"$(getconf _NPROCESSORS_ONLN)" BUILD="$top/$name" \
        PROGRAM="$top/$name/kinrender" "$@" > /dev/null
}

build_both() {
    build "$@" "$top/$1/kinrender" "$top/$1/pose_hash"
}

# Each of these takes a name to report, and the command that starts the program.
same_poses() {
    local name=$1
    shift
    "$@" "${scenes[@]}" | diff "$top/poses" -
    echo "ok poses: $name"
}

same_pixels() {
    local name=$1
    shift
    for scene in "${pictured[@]}"; do
        "$@" check "$scene" "$top/frames/$(basename "$scene")/" --tolerance 2 "${frames[@]}"
    done
    echo "ok pixels: $name"
}

# The ordinary build is what all others are held to.
make_reference() {
    "${MAKE:-make}" --no-print-directory -s -j"$(getconf _NPROCESSORS_ONLN)" BUILD=build/release \
        PROGRAM=kinrender kinrender build/release/pose_hash > /dev/null
    rm -rf "$top/frames"
    mkdir -p "$top/frames"
    build/release/pose_hash "${scenes[@]}" > "$top/poses"
    for scene in "${pictured[@]}"; do
        ./kinrender "$scene" -o "$top/frames/$(basename "$scene")/" "${frames[@]}"
    done
}

part_compilers() {
    sh mk/deps.sh check compilers
    for compiler in gcc clang; do
        for flags in -O0 '-Ofast -march=native'; do
            local name=$compiler${flags%% *}
            build_both "$name" CC="$compiler" CFLAGS="$flags -Werror"
            same_poses "$compiler $flags" "$top/$name/pose_hash"
            same_pixels "$compiler $flags" "$top/$name/kinrender"
        done
    done
}

part_fma() {
    local masked=(env 'GLIBC_TUNABLES=glibc.cpu.hwcaps=-FMA,-FMA4,-AVX2,-AVX512F')
    same_poses 'FMA masked' "${masked[@]}" build/release/pose_hash
    same_pixels 'FMA masked' "${masked[@]}" ./kinrender
}

part_cairo() {
    local prefix=${CAIRO_PREFIX:-$PWD/$top/cairo-1.18}
    if [ ! -e "$prefix/lib/libcairo.so.2" ]; then
        if ! command -v micromamba > /dev/null; then
            echo "error: install micromamba, or name a prefix with cairo 1.18 in CAIRO_PREFIX" >&2
            return 1
        fi
        micromamba create -y -q -p "$prefix" --override-channels -c conda-forge 'cairo=1.18'
    fi
    local newer=(env "LD_LIBRARY_PATH=$prefix/lib" ./kinrender)
    local version
    version=$("${newer[@]}" --version | grep -o 'cairo 1\.18[.0-9]*')
    same_pixels "$version against $(./kinrender --version | grep -o 'cairo [.0-9]*')" "${newer[@]}"
}

part_arm64() {
    sh mk/deps.sh check arm64
    build arm64 CC=aarch64-linux-gnu-gcc CFLAGS=-O3 LDFLAGS=-static "$top/arm64/pose_hash"
    same_poses arm64 qemu-aarch64 "$top/arm64/pose_hash"
}

part_threads() {
    build tsan CFLAGS='-O1 -g -fsanitize=thread' "$top/tsan/kinrender"
    local options=halt_on_error=1:suppressions=tests/portable/tsan.supp
    local program=(env "TSAN_OPTIONS=$options" "$top/tsan/kinrender" -j 4)
    # ThreadSanitizer's memory map clashes with the wider address randomisation of newer kernels.
    if setarch "$(uname -m)" -R true 2> /dev/null; then
        program=(setarch "$(uname -m)" -R "${program[@]}")
    fi
    same_pixels 'four threads under TSan' "${program[@]}"
    local clip=(tests/portable/solvers.txt --size 320x180 --frames 0-39 -q)
    for format in png y4m; do
        ./kinrender "${clip[@]}" -j 1 -o - --format $format > "$top/stream"
        "${program[@]}" "${clip[@]}" -o - --format $format | cmp - "$top/stream"
    done
    "${program[@]}" "${clip[@]}" -o "$top/tsan/frames/" --poses "$top/tsan/poses.csv"
    "${program[@]}" sheet "${clip[@]}" --directions 2 --actor bot -o "$top/tsan/sheet.png"
    "${program[@]}" export "${clip[@]}" -o "$top/tsan/scene.glb"
    echo "ok streams, folders, sheets and exports: four threads under TSan"
}

if [ $# = 0 ]; then
    set -- compilers fma cairo arm64 threads
fi
make_reference
for part in "$@"; do
    "part_$part"
done
