# shellcheck shell=sh
# Source this file, then call `need_packages DEBIAN_PACKAGE...`. It installs those that are missing
# and returns 0, or says what to install and returns 1.

# What a package provides counts, however it got onto the machine. $1 is a Debian name.
has_package() {
    case $1 in
    gcc) has_command "${CC:-cc}" ;;
    g++) has_command "${CXX:-c++}" ;;
    libc6-dev) echo '#include <stdio.h>' | ${CC:-cc} -E - >/dev/null 2>&1 ;;
    cmake | make | pkg-config | python3 | git | npm) has_command "$1" ;;
    ninja-build) has_command ninja ;;
    nodejs) has_command node ;;
    graphviz) has_command dot ;;
    libgraphviz-dev) has_module libgvc ;;
    libexpat1-dev) has_module expat ;;
    libjansson-dev) has_module jansson ;;
    libcmocka-dev) has_module cmocka ;;
    libfontconfig-dev) has_module fontconfig ;;
    libsdl2-dev) has_module sdl2 ;;
    # Elsewhere there is no way to tell, so the build gets to find out.
    *) ! has_command dpkg-query || is_installed "$1" ;;
    esac
}

has_command() {
    command -v "${1%% *}" >/dev/null 2>&1
}

has_module() {
    pkg-config --exists "$1" 2>/dev/null
}

is_installed() {
    dpkg-query -W -f '${Status}\n' "$1" 2>/dev/null | grep -q ' installed$'
}

# Runs its arguments as root. Without a terminal, sudo may not ask for a password.
as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif [ -t 0 ]; then
        sudo "$@"
    else
        sudo -n "$@"
    fi
}

may_install() {
    if [ "$(id -u)" != 0 ]; then
        has_command sudo || return 1
        [ -t 0 ] || sudo -n true 2>/dev/null || return 1
    fi
    [ -t 0 ] || return 0
    printf 'Install them with apt-get? [Y/n] ' >&2
    read -r packages_answer || return 1
    case $packages_answer in
    '' | [Yy]*) return 0 ;;
    *) return 1 ;;
    esac
}

need_packages() {
    for packages_name; do
        shift
        has_package "$packages_name" || set -- "$@" "$packages_name"
    done
    [ $# -gt 0 ] || return 0

    echo "Missing packages: $*" >&2
    if ! has_command apt-get; then
        echo "Those are Debian's names. Install what your system calls them, and run this again." >&2
        return 1
    fi
    if may_install; then
        # One unreachable source fails the update, and need not stop the install.
        as_root apt-get -qq update || true
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get -qq install --no-install-recommends "$@" && return 0
    fi
    printf 'Install them, and run this again:\n  sudo apt-get install %s\n' "$*" >&2
    return 1
}

# Building the libraries and the command.
need_build_packages() {
    need_packages gcc libc6-dev make cmake pkg-config libexpat1-dev libjansson-dev libcivetweb-dev \
        libgraphviz-dev graphviz libfontconfig-dev fonts-liberation libcmocka-dev "$@"
}

core_count() {
    getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2
}
