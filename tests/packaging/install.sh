#!/bin/bash
# Installs from a git clone, from the archive and from the .deb into scratch folders, removes the
# sources, and renders with each. The clone holds what is committed.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

run_make() {
    "${MAKE:-make}" --no-print-directory -s -j"$(getconf _NPROCESSORS_ONLN)" -C "$@" > /dev/null
}

# The editor prints its address, on this machine's loopback, and serves its page there.
check_editor() {
    local address
    coproc EDITOR_SERVER { exec "$1" edit new.txt --no-browser 2> /dev/null; }
    read -r -t 20 address <&"${EDITOR_SERVER[0]}"
    curl -fsSL --noproxy '*' --max-time 20 "$address" | grep -i codemirror > /dev/null
    kill "$EDITOR_SERVER_PID"
    wait "$EDITOR_SERVER_PID" || true
}

check_install() {
    local prefix=$2
    mkdir "$scratch/work"
    cd "$scratch/work"
    echo spider | "$prefix/bin/kinrender" - -o out/ -q --frames 0-3
    test -s out/frame_00003.png
    "$prefix/bin/kinrender" "$prefix/share/kinrender/scenes/robot/strider.urdf" -o robot.png -q \
        --motion "$prefix/share/kinrender/scenes/robot/greet.csv"
    test -s robot.png
    check_editor "$prefix/bin/kinrender"
    for scene in "$prefix"/share/kinrender/scenes/*.txt; do
        "$prefix/bin/kinrender" info "$scene" > /dev/null
    done
    gzip -cdf "$prefix"/share/man/man1/kinrender.1* | grep '^\.TH KINRENDER' > /dev/null
    test -s "$prefix/share/bash-completion/completions/kinrender"
    cd "$scratch"
    rm -r work
    echo "ok installed from $1"
}

git clone -q . "$scratch/clone"
run_make "$scratch/clone" install PREFIX="$scratch/from clone"
run_make "$scratch/clone" dist deb
dpkg-deb --extract "$scratch"/clone/kinrender_*.deb "$scratch/from-deb"
if command -v lintian > /dev/null; then
    lintian --allow-root --fail-on error "$scratch"/clone/kinrender_*.deb
fi
mkdir "$scratch/archive"
tar -xzf "$scratch"/clone/kinrender-*.tar.gz -C "$scratch/archive" --strip-components=1
rm -rf "$scratch/clone"

run_make "$scratch/archive" install DESTDIR="$scratch/from-archive" PREFIX=/opt/kinrender
cp -R "$scratch/from-archive" "$scratch/uninstalled"
run_make "$scratch/archive" uninstall DESTDIR="$scratch/uninstalled" PREFIX=/opt/kinrender
rm -rf "$scratch/archive"

check_install 'a clone' "$scratch/from clone"
check_install 'the .deb' "$scratch/from-deb/usr"
check_install 'the archive' "$scratch/from-archive/opt/kinrender"
test -z "$(find "$scratch/uninstalled" -type f)"
echo "ok uninstalled"
