#!/bin/sh
# embed_page.sh FOLDER FILE... prints C that holds the files, as declared in server/page_files.h.
# One in that folder is known by its path from there, and any other by its name.
set -eu
page=$1
shift
echo '#include "editor/server/page_files.h"'
index=0
for file in "$@"; do
    index=$((index + 1))
    echo "static const unsigned char text_${index}[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
done
echo 'const PageFile page_files[] = {'
index=0
for file in "$@"; do
    index=$((index + 1))
    case $file in
        "$page"/*) name=${file#"$page"/} ;;
        *) name=${file##*/} ;;
    esac
    echo "{\"$name\", (const char *)text_$index, sizeof text_$index - 1},"
done
echo '{NULL, NULL, 0}};'
