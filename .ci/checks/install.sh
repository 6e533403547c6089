#!/usr/bin/env bash
# Installs the committed sources from a `meson dist` archive, and builds the README's program outside
# the tree in each way that a host might.
set -euo pipefail
# shellcheck source=.ci/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"

install_packages git cmake xz-utils
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
cd "$out"
prefix=$out/prefix
consumer=$root/tests/consumer
strict=(-Wall -Wextra -Wpedantic -Werror)

# Runs a program that must find all that it needs by itself, but for the shared library.
passes() {
    LD_LIBRARY_PATH=$prefix/lib quietly "${@:2}"
    echo "works: $1"
}

flags() {
    PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config "$@" | xargs -n1
}

install_from_archive() {
    git clone --quiet "$root" clone
    quietly meson setup clone/build clone -Dtests=disabled -Dbenchmarks=disabled -Dexamples=disabled
    quietly meson dist -C clone/build --no-tests
    tar -xf clone/build/meson-dist/*.tar.xz
    quietly meson setup archive-build libhexa-* --prefix "$prefix" --libdir lib -Doptimization=0 \
        -Dtests=disabled -Dbenchmarks=disabled -Dwide_lanes=false
    quietly meson install -C archive-build
    rm -rf archive-build libhexa-*
    readelf -d "$prefix/lib/libhexa.so" | grep -q 'soname: \[libhexa\.so\.[0-9]*\]'
}

run_examples() {
    local program
    for program in "$prefix"/bin/hexa-*; do
        case $program in
        *-drive) quietly "$program" --help ;; # it needs a robot
        *-train) quietly "$program" --headless --rounds 0 --seconds 0.5 ;;
        *-tune) quietly "$program" --headless --evaluations 16 ;;
        *) quietly "$program" --headless --seconds 0.5 ;;
        esac
    done
    passes "the installed examples" "$prefix/bin/hexa-walk" --headless --seconds 1 \
        --urdf "$prefix/share/hexa/robots/simple.urdf"
}

build_by_pkg_config() {
    local header shared static
    mapfile -t shared < <(flags --cflags --libs hexa)
    mapfile -t static < <(flags --static --cflags --libs hexa | sed 's/^-lhexa$/-l:libhexa.a/')
    for header in "$prefix"/include/hexa/*.h; do
        echo "#include <hexa/${header##*/}>" >header.c
        cc -std=c11 "${strict[@]}" -I"$prefix/include" -fsyntax-only header.c
        c++ -std=c++11 "${strict[@]}" -I"$prefix/include" -fsyntax-only -x c++ header.c
    done
    cc -std=c11 "${strict[@]}" walk.c "${shared[@]}" -o walk
    passes "pkg-config, C" ./walk
    c++ -std=c++11 "${strict[@]}" -x c++ walk.c "${shared[@]}" -o walk
    passes "pkg-config, C++" ./walk
    cc walk.c "${static[@]}" -o walk
    [[ $(readelf -d walk) != *libhexa* ]]
    passes "pkg-config --static" ./walk
    for release in "$consumer"/release_*.c; do
        cc -std=c11 "${strict[@]}" "$release" "${shared[@]}" -o shared
        cc -std=c11 "$release" "${static[@]}" -o static
        passes "${release##*/}, shared" ./shared
        passes "${release##*/}, static" ./static
    done
    cp -r "$root/tests/system/workspace" .
    cc -std=c11 "${strict[@]}" "$root/tests/system/main.c" "${shared[@]}" -o system
    passes "files, folders and threads" ./system "$out/workspace"
    mapfile -t shared < <(flags --cflags --libs hexa ode)
    cc "$consumer/with_ode.c" "${shared[@]}" -o with_ode
    passes "a host that calls ODE itself" ./with_ode
    cc -static -I"$prefix/include" "$consumer/without_ode.c" "$prefix/lib/libhexa.a" -lm -o without_ode
    passes "gait and route, static, with no ODE" ./without_ode
}

build_by_cmake() {
    code_block cmake docs/install.md >CMakeLists.txt
    quietly cmake -S . -B cmake-build -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
    quietly cmake --build cmake-build
    quietly cmake-build/walk
    echo "works: CMake"
    sed -i 's/REQUIRED)/REQUIRED COMPONENTS static)/; s/hexa::hexa/hexa::static/' CMakeLists.txt
    quietly cmake --build cmake-build
    [[ $(readelf -d cmake-build/walk) != *libhexa* ]]
    passes "CMake, static" cmake-build/walk
}

build_as_subproject() {
    mkdir subprojects
    code_block meson docs/install.md >meson.build
    code_block ini docs/install.md | sed "s|^url = .*|url = file://$out/clone|" >subprojects/hexa.wrap
    quietly meson setup meson-build --force-fallback-for hexa -Dbuildtype=plain -Dhexa:wide_lanes=false
    quietly ninja -C meson-build
    quietly meson-build/walk
    echo "works: a meson subproject"
}

code_block c README.md >walk.c
install_from_archive
run_examples
build_by_pkg_config
build_by_cmake
build_as_subproject
