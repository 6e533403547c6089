#!/usr/bin/env bash
# Built as it is where SDL2 is absent, an example links no graphics, runs, and records.
set -euo pipefail
# shellcheck source=.ci/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"

work=$build/headless
rm -rf "$work"
meson setup "$work" "$root" -Dviewer=disabled -Dbuildtype=plain -Ddefault_library=static \
    -Dbenchmarks=disabled >/dev/null
ninja -C "$work" examples/hexa-walk | tail -n 1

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
