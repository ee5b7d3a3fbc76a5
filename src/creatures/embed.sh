#!/bin/sh
# Prints C that holds the given scene files, as declared in creatures.h.
set -eu
echo '#include "creatures/creatures.h"'
for file in "$@"; do
    echo "static const unsigned char text_$(basename "$file" .txt)[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
done
echo 'const BuiltinCreature builtin_creatures[] = {'
for file in "$@"; do
    kind=$(basename "$file" .txt)
    echo "{\"$kind\", (const char *)text_$kind, sizeof text_$kind - 1},"
done
echo '{NULL, NULL, 0}};'
