#!/usr/bin/env bash
# Usage: determinism.sh [--update]. Five builds must give the hashes in tests/determinism/hashes.txt:
# gcc and clang at -O0 and -O3, and gcc for ARM64 under QEMU. After a change that is meant to move
# results, --update writes the new hashes, if all five agree on them.
set -euo pipefail
# shellcheck source=.ci/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"
cd "$root"

install_packages clang gcc-aarch64-linux-gnu libc6-dev-arm64-cross libstdc++6-arm64-cross qemu-user
out=$build/determinism
sysroot=$out/sysroot
arm_libraries=$sysroot/usr/lib/aarch64-linux-gnu
pinned=tests/determinism/hashes.txt
builds=(gcc-O3 gcc-O0 clang-O0 clang-O3 arm64)
mkdir -p "$out"

# ODE and Expat for ARM64 are unpacked here, with package lists of their own, so that the machine
# gains no architecture.
unpack_arm_packages() {
    local apt=$out/apt package
    local options=(-qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Acquire::Languages=none
        -o "Dir::State=$apt" -o "Dir::State::status=$apt/status" -o "Dir::Cache=$apt"
        -o "APT::Sandbox::User=$(id -un)")
    rm -rf "$apt" "$sysroot"
    mkdir -p "$apt"/{lists,archives}/partial "$sysroot"
    touch "$apt/status"
    quietly apt-get "${options[@]}" update
    (cd "$apt" && quietly apt-get "${options[@]}" download libode8 libode-dev libccd2 libexpat1 libexpat1-dev)
    for package in "$apt"/*.deb; do
        dpkg-deb --extract "$package" "$sysroot"
    done
    rm -rf "$apt"
    cat >"$out/arm64.ini" <<EOF
[binaries]
c = '$(command -v aarch64-linux-gnu-gcc)'
ar = 'aarch64-linux-gnu-ar'
pkgconfig = 'pkg-config'
[properties]
sys_root = '$sysroot'
pkg_config_libdir = '$arm_libraries/pkgconfig'
[host_machine]
system = 'linux'
cpu_family = 'aarch64'
cpu = 'aarch64'
endian = 'little'
EOF
}

# Usage: build_library BUILD. gcc at -O3 is the ordinary build. clang at -O3 may use all that this
# processor has, fused multiply-adds included, and gcc at -O0 only what every x86-64 has.
build_library() {
    local options=(-Dbuildtype=custom -Ddebug=false -Ddefault_library=static -Dauto_features=disabled)
    case $1 in
    gcc-O3)
        build_targets lib/libhexa.a
        mkdir -p "$out/$1/lib"
        cp "$build/lib/libhexa.a" "$out/$1/lib"
        return
        ;;
    clang-O3) options+=(-Doptimization=3 -Dc_args=-march=native) ;;
    arm64) options+=(-Doptimization=3 --cross-file "$out/arm64.ini") ;;
    gcc-O0) options+=(-Doptimization=0 -Dwide_lanes=false) ;;
    clang-O0) options+=(-Doptimization=0) ;;
    esac
    if [[ ! -f $out/$1/build.ninja ]]; then
        CC=$([[ $1 == clang* ]] && echo clang || echo gcc) quietly meson setup "$out/$1" "${options[@]}"
    fi
    quietly ninja -C "$out/$1" lib/libhexa.a
}

# Usage: build_program BUILD PROGRAM SOURCE...
build_program() {
    local compiler=${1%-*} libraries
    read -ra libraries < <(pkg-config --libs ode expat yaml-0.1 assimp)
    if [[ $1 == arm64 ]]; then
        compiler=aarch64-linux-gnu-gcc
        libraries=("-L$arm_libraries" "-Wl,-rpath-link,$arm_libraries:/usr/aarch64-linux-gnu/lib" -lode -l:libexpat.a)
    fi
    "$compiler" -std=c11 -D_POSIX_C_SOURCE=200809L -Wall -Wextra -Werror -ffp-contract=off -Iinclude -Ilib -Itests \
        "${@:3}" "$out/$1/lib/libhexa.a" "${libraries[@]}" -lm -pthread -o "$out/$1/$2"
}

# Usage: run_program BUILD PROGRAM ARGUMENT...
run_program() {
    local emulator=()
    if [[ $1 == arm64 ]]; then
        emulator=(qemu-aarch64 -L /usr/aarch64-linux-gnu -E "LD_LIBRARY_PATH=/usr/aarch64-linux-gnu/lib:$arm_libraries")
    fi
    "${emulator[@]}" "$out/$1/$2" "${@:3}"
}

# A world of every kind of object, but for ODE's solver, is saved in mid-contact on each processor,
# to the same bytes. On the other it must go on as it does where it was saved.
exchange_saves() {
    local name digests=()
    for name in gcc-O3 arm64; do
        build_program "$name" resume tests/save/{main,digest,every_kind,host}.c
        digests+=("$(run_program "$name" resume save "$out/$name.world" 40 60 255)")
    done
    cmp "$out/gcc-O3.world" "$out/arm64.world" >&2
    digests+=("$(run_program arm64 resume load "$out/gcc-O3.world" 60)")
    digests+=("$(run_program gcc-O3 resume load "$out/arm64.world" 60)")
    if [[ $(printf '%s\n' "${digests[@]}" | sort -u | wc -l) != 1 ]]; then
        echo "A saved world goes on otherwise on x86-64 and ARM64: ${digests[*]}" >&2
        exit 1
    fi
    echo "A saved world goes on bit for bit between x86-64 and ARM64"
}

[[ -f $out/arm64.ini ]] || unpack_arm_packages

# Each build's scenes run while the next is compiled.
runs=()
for name in arm64 "${builds[@]:0:4}"; do
    build_library "$name"
    build_program "$name" scenes tests/determinism/{main,robots,worlds}.c
    run_program "$name" scenes >"$out/$name.txt" &
    runs+=($!)
done
exchange_saves
for run in "${runs[@]}"; do
    wait "$run"
done

for name in "${builds[@]:1}"; do
    diff "$out/${builds[0]}.txt" "$out/$name.txt" >&2 || {
        echo "${builds[0]} (<) and $name (>) differ: see docs/determinism.md." >&2
        exit 1
    }
done
if [[ ${1:-} == --update ]]; then
    cp "$out/${builds[0]}.txt" "$pinned"
fi
diff "$pinned" "$out/${builds[0]}.txt" >&2 || {
    echo "All builds agree (>), but not with $pinned (<). If that is meant, run $0 --update." >&2
    exit 1
}
echo "$(wc -l <"$pinned") scenes give the same bits in ${builds[*]}"
