# shellcheck shell=bash
# Shared by the scripts that build: installs what is missing, then builds quietly.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034 # The scripts that read this file use it.
build=$root/build/release

# shellcheck disable=SC2034
cores=$(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)

is_present() {
    local folder
    command -v "$1" >/dev/null || [[ $1 == /* && -e $1 ]] && return
    for folder in /usr /usr/local "${HOMEBREW_PREFIX:-/opt/homebrew}" "${CONDA_PREFIX:-/usr}"; do
        [[ -e $folder/include/$1 ]] && return
    done
    return 1
}

# Prints the lines that would install these Debian packages from Homebrew and from conda-forge.
suggest() {
    local package brew="" conda="" compiler=""
    for package in "$@"; do
        case $package in
            g++) compiler="xcode-select --install; " conda+=" cxx-compiler" ;;
            ninja-build) brew+=" ninja" conda+=" ninja" ;;
            libboost-dev) brew+=" boost" conda+=" libboost-devel" ;;
            libcli11-dev) brew+=" cli11" conda+=" cli11" ;;
            nlohmann-json3-dev) brew+=" nlohmann-json" conda+=" nlohmann_json" ;;
            libcadical-dev) brew+=" cadical" conda+=" cadical" ;;
            libnauty2-dev) brew+=" nauty" conda+=" nauty" ;;
            doctest-dev) brew+=" doctest" conda+=" doctest" ;;
            libbenchmark-dev) brew+=" google-benchmark" conda+=" benchmark" ;;
            time) brew+=" gnu-time" conda+=" time" ;;
            *) brew+=" $package" conda+=" $package" ;;
        esac
    done
    echo "  with Homebrew:  $compiler${brew:+brew install$brew}"
    echo "  with conda:     conda install -c conda-forge$conda"
}

# need PACKAGE:EVIDENCE...
# Installs each Debian package whose evidence, a command or a header under an include folder, is missing.
need() {
    local pair missing=() as_root=env
    for pair in "$@"; do
        is_present "${pair#*:}" || missing+=("${pair%%:*}")
    done
    ((${#missing[@]} > 0)) || return 0
    ((EUID == 0)) || as_root=sudo
    if command -v apt-get >/dev/null && command -v "$as_root" >/dev/null; then
        echo "tabia: installing ${missing[*]}" >&2
        "$as_root" apt-get update -qq >&2 || true # One unreachable source need not stop the rest.
        "$as_root" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
            "${missing[@]}" </dev/null >&2 && return 0
    fi
    echo "tabia: cannot install the Debian packages ${missing[*]}. Install them or their like, and run this again:" >&2
    suggest "${missing[@]}" >&2
    return 2
}

need_for_the_command() {
    need g++:c++ cmake:cmake ninja-build:ninja libboost-dev:boost/version.hpp \
        libcli11-dev:CLI/CLI.hpp nlohmann-json3-dev:nlohmann/json.hpp
    need libcadical-dev:cadical.hpp || echo "tabia: going on without the SAT solver" >&2
    need libnauty2-dev:nauty/nausparse.h || echo "tabia: going on without --automorphisms" >&2
}

# configure [CMAKE-OPTION...]
configure() {
    local log
    # CMake does not look in a conda environment by itself.
    export CMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH:-${CONDA_PREFIX:-}}
    log=$(cd "$root" && cmake --preset release "$@" 2>&1) || {
        echo "$log" >&2
        return 2
    }
}
