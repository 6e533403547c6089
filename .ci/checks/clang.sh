#!/usr/bin/env bash
# clang gives no warning. Then, built as it is where SDL2 is absent, an example links no graphics,
# runs, and records.
set -euo pipefail
# shellcheck source=.ci/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"

install_packages "${viewer_packages[@]}" clang libbullet-dev
work=$build/clang
rm -rf "$work"
CC=clang CXX=clang++ quietly meson setup "$work" "$root" -Dwerror=true -Dbuildtype=plain -Dtests=disabled \
    -Ddefault_library=static "-Dmujoco_prefix=${MUJOCO_PREFIX:-}" "-Djolt_prefix=${JOLT_PREFIX:-}"
quietly ninja -C "$work"
echo "clang gives no warning."

quietly meson configure "$work" -Dviewer=disabled
quietly ninja -C "$work" examples/hexa-walk
walk=$work/examples/hexa-walk
if [[ $(ldd "$walk") =~ SDL|epoxy ]]; then
    echo "hexa-walk links a graphics library" >&2
    exit 1
fi
"$walk" --seconds 1 --record "$work/walk.glb" >/dev/null
test -s "$work/walk.glb"

status=0
"$walk" --png "$work/walk.png" || status=$?
test "$status" -eq 2
