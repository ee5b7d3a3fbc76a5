#!/bin/sh
# Checks the rules of the layout that docs/architecture.md gives, from the top folder.
set -u
MOST_SOURCES=20
status=0

# Fails with the heading, if there are any lines to list under it.
report() {
    if [ -n "$2" ]; then
        printf 'error: %s\n%s\n' "$1" "$2" >&2
        status=1
    fi
}

sources() {
    find src -name '*.[ch]'
}

# A line for each include: two modules, where NAME.c and NAME.h are one.
includes() {
    sources | xargs grep '^#include "' | sed 's|^src/\(.*\)\.[ch]:#include "\(.*\)\.h".*|\1 \2|'
}

circles() {
    { tsort > /dev/null; } 2>&1
}

report "a folder holds more than $MOST_SOURCES .c files; split it" "$(
    find src tests -name '*.c' | sed 's|/[^/]*$||' | sort | uniq -c | awk "\$1 > $MOST_SOURCES")"

report "modules include each other in a circle" "$(includes | circles)"

report "the folders of src/ include each other in a circle" "$(
    includes | sed 's|/[^ ]*||g' | circles)"

report "a file's name stands twice in src/" "$(sources | sed 's|.*/||' | sort | uniq -d)"

report "a type's name is defined twice in src/" "$(
    sources | xargs sed -n -e 's/^} \([A-Z][A-Za-z0-9]*\);.*/\1/p' \
        -e 's/^struct \([A-Z][A-Za-z0-9]*\) {.*/\1/p' \
        -e '/^typedef struct/!s/^typedef .* \([A-Z][A-Za-z0-9]*\);.*/\1/p' | sort | uniq -d)"

report "a folder of tests mirrors none of src/" "$(
    find tests -name '*_test.c' | sed 's|^tests/\(.*\)/[^/]*$|\1|' | sort -u | while read -r folder; do
        [ -d "src/$folder" ] || [ "$folder" = docs ] || echo "tests/$folder"
    done)"

exit $status
