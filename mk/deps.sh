#!/bin/sh
# Finds what some make targets need and this machine lacks.
#   deps.sh check TARGET...     names it, and fails
#   deps.sh install TARGET...   installs it with apt, dnf, pacman or brew
set -eu

# What is needed | the targets that need it | its packages for apt | dnf | pacman | brew
# A dash stands for no package. What is marked `optional` is installed, but never demanded.
NEEDS='
optional command make|build|make|make|make|make
compiler|build|gcc libc6-dev|gcc|gcc|gcc
pkg-config|build|pkg-config|pkgconf-pkg-config|pkgconf|pkgconf
command cmp|build|diffutils|diffutils|diffutils|diffutils
library cairo|build|libcairo2-dev|cairo-devel|cairo|cairo
library libpng|build|libpng-dev|libpng-devel|libpng|libpng
library zlib|build|zlib1g-dev|zlib-devel|zlib|zlib
library freetype2|build|libfreetype-dev|freetype-devel|freetype2|freetype
library fontconfig|build|libfontconfig-dev|fontconfig-devel|fontconfig|fontconfig
library raqm|build|libraqm-dev|libraqm-devel|libraqm|libraqm
library jansson|build|libjansson-dev|jansson-devel|jansson|jansson
library expat|build|libexpat1-dev|expat-devel|expat|expat
library assimp|build|libassimp-dev|assimp-devel|assimp|assimp
header meshoptimizer.h|build|libmeshoptimizer-dev|meshoptimizer-devel|meshoptimizer|meshoptimizer
library libjpeg|build|libjpeg-dev|libjpeg-turbo-devel|libjpeg-turbo|jpeg-turbo
library libmicrohttpd|build|libmicrohttpd-dev|libmicrohttpd-devel|libmicrohttpd|libmicrohttpd
optional codemirror|build|libjs-codemirror|-|-|-
codemirror|test-editor bench bench-editor editor-picture|libjs-codemirror|-|-|-
optional library libisal|build|libisal-dev|isa-l-devel|isa-l|isa-l
library cmocka|test lint fuzz|libcmocka-dev|libcmocka-devel|cmocka|cmocka
optional file /usr/share/i18n/locales/de_DE|test|locales|glibc-locale-source|-|-
optional sanitizers|test|-|libasan libubsan libtsan|-|-
sanitizers|sanitizers|-|-|-|-
optional command ffmpeg|test|ffmpeg|ffmpeg-free|ffmpeg|ffmpeg
command ffmpeg|gallery|ffmpeg|ffmpeg-free|ffmpeg|ffmpeg
command ffmpeg|test-editor bench bench-editor editor-picture|ffmpeg|ffmpeg-free|ffmpeg|ffmpeg
command chromium|test-editor bench bench-editor editor-picture|chromium|chromium|chromium|-
command npm|test-editor lint-editor bench bench-editor editor-picture|npm|nodejs-npm|npm|node
command clang-format|lint|clang-format|clang-tools-extra|clang|clang-format
command clang-tidy|lint|clang-tidy|clang-tools-extra|clang|llvm
command shellcheck|lint|shellcheck|ShellCheck|shellcheck|shellcheck
command flake8|lint|flake8|python3-flake8|flake8|flake8
command mypy|lint|mypy|python3-mypy|mypy|mypy
command clang|fuzz test-portable compilers|clang|clang|clang|llvm
libFuzzer|fuzz|clang libclang-rt-dev|compiler-rt|compiler-rt|llvm
command qemu-aarch64|test-portable arm64|qemu-user|qemu-user|qemu-user|-
command aarch64-linux-gnu-gcc|test-portable arm64|gcc-aarch64-linux-gnu libc6-dev-arm64-cross|gcc-aarch64-linux-gnu|aarch64-linux-gnu-gcc|-
command sbatch|test-cluster|slurmctld slurmd slurm-client|slurm slurm-slurmctld slurm-slurmd|slurm-llnl|-
command parallel|test-cluster|parallel|parallel|parallel|parallel
command /usr/bin/time|bench bench-peers|time|time|time|-
command ip|test-cluster|iproute2|iproute|iproute2|-
command dpkg-shlibdeps|deb test-install|dpkg-dev|dpkg-dev|dpkg|dpkg
optional command lintian|test-install|lintian|-|-|-
command curl|test-install|curl|curl|curl|curl
command git|test-install|git|git|git|git
'

# Homebrew's llvm is keg-only: its programs are not on the PATH. build.mk adds them likewise.
if command -v brew > /dev/null 2>&1; then
    PATH=$PATH:$(brew --prefix)/opt/llvm/bin
    CPPFLAGS="${CPPFLAGS:-} -I$(brew --prefix)/include"
fi

has_command() {
    command -v "$1" > /dev/null 2>&1
}

# CC may hold a launcher or options, so it is split into words.
# shellcheck disable=SC2086
sanitizers_run() (
    folder=$(mktemp -d)
    trap 'rm -r "$folder"' EXIT
    echo 'int main(void){}' | ${CC:-cc} -fsanitize=address,undefined -x c -o "$folder/probe" - &&
        "$folder/probe"
)

# shellcheck disable=SC2086
is_present() {
    case $1 in
        optional) shift && is_present "$@" ;;
        command) has_command "$2" ;;
        file) [ -f "$2" ] ;;
        library) "${PKG_CONFIG:-pkg-config}" --exists "$2" ;;
        pkg-config) has_command "${PKG_CONFIG:-pkg-config}" ;;
        compiler) echo '#include <stdio.h>' | ${CC:-cc} -E -x c - ;;
        header) echo "#include <$2>" | ${CC:-cc} ${CPPFLAGS:-} -E -x c - ;;
        codemirror) [ -f "${CODEMIRROR:-/usr/share/javascript/codemirror}/lib/codemirror.js" ] ;;
        sanitizers) sanitizers_run ;;
        libFuzzer) echo 'int LLVMFuzzerTestOneInput(void){return 0;}' |
            clang -fsanitize=fuzzer,address -x c -o /dev/null - ;;
    esac > /dev/null 2>&1
}

is_wanted() {
    for user in $1; do
        case " $targets " in
            *" $user "*) return 0 ;;
        esac
    done
    return 1
}

package_manager() {
    for name in apt-get dnf pacman brew; do
        if has_command $name; then
            echo $name
            return
        fi
    done
}

# Sets `missing` to the names of what is lacking, `packages` to the packages that must be installed,
# and `extras` to the optional ones.
survey() {
    missing='' packages='' extras=''
    while IFS='|' read -r need users apt dnf pacman brew; do
        case $action:$need in
            *: | check:optional*) continue ;;
        esac
        # shellcheck disable=SC2086
        if ! is_wanted "$users" || is_present $need; then
            continue
        fi
        case $manager in
            dnf) names=$dnf ;;
            pacman) names=$pacman ;;
            brew) names=$brew ;;
            *) names=$apt ;;
        esac
        case $need:$names in
            optional*:-) ;;
            optional*) extras="$extras $names" ;;
            *:-) missing="$missing, ${need##* }" ;;
            *) missing="$missing, ${need##* }" packages="$packages $names" ;;
        esac
    done << END
$NEEDS
END
}

as_root() {
    echo "$*"
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif has_command sudo; then
        sudo "$@"
    else
        echo "error: installing needs root, and there is no sudo; run the line above as root" >&2
        return 1
    fi
}

install_packages() {
    case $manager in
        apt-get) as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -q --no-install-recommends "$@" ;;
        dnf) as_root dnf install -y "$@" ;;
        # Arch supports no partial upgrade, so fresh lists come with the upgrade that they imply.
        pacman) as_root pacman -Syu --needed --noconfirm "$@" ;;
        brew) brew install "$@" ;;
    esac
}

# shellcheck disable=SC2086
install_missing() {
    if [ -z "$manager" ] || [ -z "$packages$extras" ]; then
        return
    fi
    if [ "$manager" = apt-get ]; then
        as_root apt-get update -q || echo "note: going on with the package lists at hand" >&2
    fi
    if [ -n "$packages" ]; then
        install_packages $packages
        survey
    fi
    for extra in $extras; do
        install_packages "$extra" || echo "note: going on without the optional $extra" >&2
    done
}

action=$1
shift
targets=$*
if is_wanted 'test-plain test-sanitized test-no-isal test-portable'; then
    targets="$targets test"
fi
manager=$(package_manager)
survey
if [ "$action" = install ]; then
    install_missing
    survey
fi
if [ -n "$missing" ]; then
    echo "error: this machine lacks ${missing#, }" >&2
    if [ -n "$manager" ] && [ -n "$packages" ]; then
        echo "    \`make deps TARGET\` installs what a target needs: here$packages" >&2
    fi
    exit 1
fi
