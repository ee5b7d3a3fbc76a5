#!/bin/bash
# Checks that the man page and docs/cli.md name, and the completion offers, every command and option of --help.
set -u
program=${KINRENDER:-./kinrender}
# shellcheck source=/dev/null
source packaging/kinrender.bash
headings=$(grep -A1 '^\.TP' packaging/kinrender.1.in | sed 's/\\-/-/g')
status=0

fail() {
    echo "FAILED $*"
    status=1
}

# What the completion offers for the last of these words.
offers() {
    COMP_WORDS=("$program" "$@")
    COMP_CWORD=$#
    _kinrender
    printf '%s\n' "${COMPREPLY[@]}" | sort
}

check_options() {
    local lines options
    lines=$("$program" "$@" --help | grep -oE '^  (-[a-z],|   ) --[a-z-]+')
    options=$(grep -oE -- '--[a-z-]+' <<< "$lines" | sort)
    [ -n "$options" ] || fail "kinrender $* --help lists no option"
    for option in ${lines//,/}; do
        grep -qE -- " $option( |$)" <<< "$headings" || fail "the man page lacks $option"
        grep -qE -- "[\` []${option}[]\` ]" docs/cli.md || fail "docs/cli.md lacks $option"
    done
    [ "$options" = "$(offers "$@" --)" ] || fail "the completion differs from kinrender $* --help"
}

commands=$("$program" --help | sed -n '/^Other commands/,/^$/s/^  \([a-z]*\) .*/\1/p')
[ -n "$commands" ] || fail "--help lists no command"
check_options
for command in $commands; do
    grep -qE "^\.B[IR] $command " <<< "$headings" || fail "the man page lacks $command"
    grep -qx "$command" <<< "$(offers '')" || fail "the completion lacks $command"
    check_options "$command"
done
[ "$(offers show fla)" = flamingo ] || fail "the completion does not offer creatures"
[ "$(offers scene.txt --format = y)" = y4m ] || fail "the completion does not offer formats"
[ "$(offers r.urdf --quaternion w)" = wxyz ] || fail "the completion does not offer quaternion orders"
for option in -j --strobe --set; do
    [ -z "$(offers scene.txt $option '')" ] || fail "the completion offers files after $option"
done
for option in -o --poses --watch -q; do
    [ "$(offers scene.txt $option Makef)" = Makefile ] || fail "the completion offers no file after $option"
done
[ $status != 0 ] || echo "ok man page and completion"
exit $status
