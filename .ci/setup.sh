# shellcheck shell=bash
# Shared by examples/run, tests/run, bench/run and .ci/run: installs what is missing, and builds.
# All of its output goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

# Debian and Ubuntu names.
library_packages=(gcc g++ libc6-dev meson ninja-build pkg-config libode-dev libexpat1-dev
    libyaml-dev libassimp-dev libcjson-dev)
# shellcheck disable=SC2034 # for the scripts that source this
viewer_packages=(libsdl2-dev libepoxy-dev libpng-dev libgl1-mesa-dri libegl1)

is_installed() {
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Without apt nothing can be installed, but a machine that has the essentials can still build.
require_essentials() {
    if ! { command -v meson && pkg-config --exists ode expat libcjson; } >/dev/null 2>&1; then
        echo "This system has no apt-get. Install its equivalents of: $*" >&2
        exit 2
    fi
}

# Usage: one_at_a_time LOCK COMMAND... The lock lets scripts start side by side.
one_at_a_time() {
    mkdir -p "$build"
    (
        if command -v flock >/dev/null; then flock 9; fi
        "${@:2}"
    ) >&2 9>"$build/$1.lock"
}

install_by_apt() {
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# Installs whichever of the library's packages and the named ones are missing.
install_packages() {
    local package missing=() wanted=("${library_packages[@]}" "$@")
    if ! command -v apt-get >/dev/null; then
        require_essentials "${wanted[@]}"
        return
    fi
    for package in "${wanted[@]}"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing ${missing[*]}" >&2
    one_at_a_time packages install_by_apt "${missing[@]}" </dev/null
}

# Meson looks for optional packages only when it configures, so do that again if they changed.
configure() {
    local stamp=$build/configured-with found
    local peers=("-Dmujoco_prefix=${MUJOCO_PREFIX:-}" "-Djolt_prefix=${JOLT_PREFIX:-}")
    found="${peers[*]} $(pkg-config --list-all | cut -d' ' -f1 | sort | cksum)"
    if [[ ! -f $build/build.ninja ]]; then
        meson setup "$build" "$root" "${peers[@]}"
    elif [[ ! -f $stamp || $(<"$stamp") != "$found" ]]; then
        meson setup --reconfigure "$build" "$root" "${peers[@]}"
    fi
    echo "$found" >"$stamp"
}

configure_and_build() {
    configure
    ninja -C "$build" "$@" | { grep -v -e '^ninja: Entering' -e '^ninja: no work' || true; }
}

# Builds the named targets in the optimised build folder.
build_targets() {
    one_at_a_time build configure_and_build "$@"
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        printf '%s\nFailed: %s\n' "$output" "$*" | grep -v '^\[[0-9/]*\] ' >&2
        return 1
    }
}

# Usage: code_block LANGUAGE PAGE. The first block of code in that language.
code_block() {
    awk -v fence='```'"$1" '$0 == "```" && inside { exit } inside; $0 == fence { inside = 1 }' "$root/$2"
}

# Runs tests, and fails on any sanitizer's report: Criterion misses those made as a test exits.
# The leak checker guesses where a loaded library's thread-local data lies, and now and then crashes
# on Mesa's, so that guess is turned off.
run_sanitized() {
    local reports status=0
    reports=$(mktemp -d)
    ASAN_OPTIONS=log_path=$reports/asan:intercept_tls_get_addr=0 \
        TSAN_OPTIONS=log_path=$reports/tsan:suppressions=$root/tests/races/ode.supp \
        UBSAN_OPTIONS=log_path=$reports/ubsan:halt_on_error=1:print_stacktrace=1 "$@" || status=$?
    if compgen -G "$reports/*" >/dev/null; then
        head -n 40 "$reports"/* >&2
        status=1
    fi
    rm -rf "$reports"
    return "$status"
}
