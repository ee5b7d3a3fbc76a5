#!/bin/sh
# Makes a Debian package in the current folder from an install with PREFIX=/usr that is staged in
# FOLDER/debian/kinrender.
#   deb.sh FOLDER VERSION
set -eu
CODEMIRROR_NOTICE=/usr/share/doc/libjs-codemirror/copyright
folder=$1
version=$2
root=$folder/debian/kinrender
architecture=$(dpkg --print-architecture)

strip --remove-section=.comment --remove-section=.note "$root/usr/bin/kinrender"
gzip -9n "$root/usr/share/man/man1/kinrender.1"

# Debian wants the licence as `copyright`, and a changelog in its own format beside the project's.
docs=$root/usr/share/doc/kinrender
maintainer="${DEBFULLNAME:-The kinrender authors} <${DEBEMAIL:-authors@kinrender.invalid}>"
mv "$docs/LICENSE" "$docs/copyright"
if [ -f "$CODEMIRROR_NOTICE" ]; then
    printf '\nThe editor embeds CodeMirror, under these terms:\n\n' | cat - "$CODEMIRROR_NOTICE" \
        >> "$docs/copyright"
fi
gzip -9nc "$docs/CHANGELOG.md" > "$docs/NEWS.gz"
rm "$docs/CHANGELOG.md"
gzip -9n > "$docs/changelog.gz" << END
kinrender ($version) unstable; urgency=medium

  * Release $version. NEWS.gz lists the changes.

 -- $maintainer  $(date -uR -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")
END
mkdir -p "$root/DEBIAN"

# dpkg-shlibdeps insists on a source package's control file.
printf 'Source: kinrender\n\nPackage: kinrender\nArchitecture: any\n' > "$folder/debian/control"
depends=$(cd "$folder" && dpkg-shlibdeps -O debian/kinrender/usr/bin/kinrender)

cat > "$root/DEBIAN/control" << END
Package: kinrender
Version: $version
Architecture: $architecture
Maintainer: $maintainer
Installed-Size: $(du -sk "$root/usr" | cut -f1)
Depends: ${depends#shlibs:Depends=}
Suggests: ffmpeg
Section: graphics
Priority: optional
Description: batch renderer for kinematic animation
 kinrender steps a text scene with kinematic solvers and draws its frames with
 cairo, as PNG files, video, sprite sheets or motion data. It also plays URDF
 robots, glTF and FBX characters and motion capture, and needs no display.
END
(cd "$root" && find usr -type f -exec md5sum {} + | sort -k2) > "$root/DEBIAN/md5sums"
chmod -R u=rwX,go=rX "$root"
dpkg-deb --root-owner-group --build "$root" "kinrender_${version}_$architecture.deb"
