# shellcheck shell=bash
# Shared by the scripts that build: installs what is missing, then builds quietly.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034 # The scripts that read this file use it.
build=$root/build/release

# need PACKAGE:EVIDENCE...
# Installs each Debian package whose evidence, a command or a header under an include folder, is missing.
need() {
    local pair evidence missing=() as_root=()
    for pair in "$@"; do
        evidence=${pair#*:}
        command -v "$evidence" >/dev/null || [[ -e /usr/include/$evidence || -e /usr/local/include/$evidence ]] ||
            [[ $evidence == /* && -e $evidence ]] || missing+=("${pair%%:*}")
    done
    ((${#missing[@]} > 0)) || return 0
    ((EUID == 0)) || as_root=(sudo)
    if command -v apt-get >/dev/null && command -v "${as_root[0]:-env}" >/dev/null; then
        echo "tabia: installing ${missing[*]}" >&2
        "${as_root[@]}" apt-get update -qq >&2 || true # One unreachable source need not stop the rest.
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
            "${missing[@]}" </dev/null >&2 && return 0
    fi
    echo "tabia: cannot install these Debian packages; install them or their like, and run this again: ${missing[*]}" >&2
    return 2
}

need_for_the_command() {
    need g++:c++ cmake:cmake ninja-build:ninja util-linux:flock libboost-dev:boost/version.hpp \
        libcli11-dev:CLI/CLI.hpp nlohmann-json3-dev:nlohmann/json.hpp
    need libcadical-dev:cadical.hpp || echo "tabia: going on without the SAT solver" >&2
}

# configure [CMAKE-OPTION...]
configure() {
    local log
    log=$(cd "$root" && cmake --preset release "$@" 2>&1) || {
        echo "$log" >&2
        return 2
    }
}
