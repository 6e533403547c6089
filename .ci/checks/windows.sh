#!/usr/bin/env bash
# Builds the library for Windows with MinGW, and runs its hosts under Wine.
set -euo pipefail
# shellcheck source=.ci/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"

install_packages g++-mingw-w64-x86-64-win32 wine wine64 cmake
work=$build/windows
prefix=$work/prefix
target=x86_64-w64-mingw32
toolchain=(-G Ninja -DCMAKE_SYSTEM_NAME=Windows "-DCMAKE_C_COMPILER=$target-gcc"
    "-DCMAKE_CXX_COMPILER=$target-g++" "-DCMAKE_INSTALL_PREFIX=$prefix" "-DCMAKE_PREFIX_PATH=$prefix")
mkdir -p "$work"
cd "$work"

export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig WINEPREFIX=$work/wine WINEPATH=Z:$prefix/bin
export WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
unset DISPLAY
trap 'wineserver --wait' EXIT

# Usage: unpack_source NAME PACKAGE. Takes the source of a package as the distribution released it,
# and leaves the machine's own lists of packages alone.
unpack_source() {
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/lists")
    apt-cache madison "$2" | tail -n 1 |
        awk -F'|' '{ split($3, at, " "); sub("/", " ", at[2]); print "deb-src", at[1], at[2] }' >sources.list
    rm -rf "$1" "$1"_*
    mkdir -p lists/partial "$1"
    quietly "${apt[@]}" update
    quietly "${apt[@]}" source --download-only "$1"
    tar -xf "$1"_*.orig.tar.?z -C "$1" --strip-components=1
}

# Usage: build_dll FOLDER CMAKE_OPTION...
build_dll() {
    quietly cmake -S "$1" -B "$1/out" "${toolchain[@]}" -DCMAKE_SHARED_LINKER_FLAGS=-static "${@:2}"
    quietly ninja -C "$1/out" install
}

# Debian has neither for MinGW. The two defines only spare ODE's files most of <windows.h>.
build_ode_and_expat() {
    unpack_source expat libexpat1-dev
    build_dll expat/expat -DEXPAT_BUILD_{TOOLS,EXAMPLES,TESTS}=OFF
    unpack_source ode libode-dev
    build_dll ode -DODE_WITH_{DEMOS,TESTS,OPCODE}=OFF -DODE_{DOUBLE_PRECISION,NO_BUILTIN_THREADING_IMPL}=ON \
        "-DCMAKE_CXX_FLAGS=-DWIN32_LEAN_AND_MEAN -DNOGDI"
    ln -sf libode_double.dll.a "$prefix/lib/libode.dll.a" # the name that its ode.pc gives
}

# Usage: build_hexa FOLDER MESON_OPTION...
build_hexa() {
    [[ -f $1/build.ninja ]] || quietly meson setup "$1" "$root" --cross-file "$root/.ci/mingw.ini" \
        -Dwerror=true -Dauto_features=disabled "${@:2}"
    quietly ninja -C "$1" install
}

exports() {
    "$target-objdump" -p "$1" | sed -n '/^\[Ordinal\/Name Pointer\]/,/^$/s/^\t\[.*\] //p' | sort
}

# Usage: passes SOURCE [ARGUMENT]
passes() {
    local flags
    read -ra flags < <(pkg-config --cflags --libs hexa)
    "$target-gcc" -std=c11 -Wall -Wextra -Wpedantic -Werror "$1" "${flags[@]}" -o host.exe
    quietly wine host.exe "${@:2}"
    echo "works: ${1#"$root"/}"
}

check_dll() {
    build_hexa dll --prefix "$prefix" -Ddefault_library=shared -Doptimization=1
    diff <(exports "$prefix"/bin/libhexa-*.dll) <(sort "$root/tests/consumer/symbols.txt")
    echo "The DLL exports the API and nothing else."
    local release
    for release in "$root"/tests/consumer/release_*.c; do
        passes "$release"
    done
    rm -rf workspace
    cp -r "$root/tests/system/workspace" .
    passes "$root/tests/system/main.c" "Z:${work//\//\\}\\workspace"
}

# The scenes call the library's own maths, which the DLL does not export.
check_hashes() {
    "$target-gcc" -std=c11 -O1 -ffp-contract=off -fno-math-errno -I"$root"/{include,lib,tests} \
        "$root"/tests/determinism/{main,robots,worlds}.c "$root"/lib/base/maths_*.c "$prefix/lib/libhexa.dll.a" -o scenes.exe
    (cd "$root" && wine "$work/scenes.exe" | tr -d '\r' | diff tests/determinism/hashes.txt -)
    echo "The scenes give the same bits as on Linux."
}

check_cmake() {
    mkdir -p host
    code_block c README.md >host/walk.c
    code_block cmake docs/install.md >host/CMakeLists.txt
    quietly cmake -S host -B host/out "${toolchain[@]}"
    quietly ninja -C host/out
    wine host/out/walk.exe
}

check_static_core() {
    PKG_CONFIG_LIBDIR=/nonexistent build_hexa core --prefix "$work/core-prefix" -Dsimulation=false \
        -Ddefault_library=static -Doptimization=0
    "$target-gcc" -I core-prefix/include "$root/tests/consumer/without_ode.c" core-prefix/lib/libhexa.a -o core.exe
    [[ -z $(exports core.exe) ]]
    quietly wine core.exe
    echo "works: gait and route, static, with no ODE"
}

[[ -f $PKG_CONFIG_LIBDIR/ode.pc ]] || build_ode_and_expat
check_dll
check_hashes
check_cmake
check_static_core
