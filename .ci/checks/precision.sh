#!/usr/bin/env bash
# An ODE in single precision is refused with the cure, and ode-double is preferred to it.
set -euo pipefail
# shellcheck source=.ci/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/include"
real=$(pkg-config --exists ode-double && echo ode-double || echo ode)
real_pc=$(pkg-config --variable=pcfiledir "$real")/$real.pc

# The same headers, saying that they are single.
cp -r "$(pkg-config --variable=includedir "$real")/ode" "$work/include"
echo '#define dSINGLE' >"$work/include/ode/precision.h"
sed "s|^Cflags:.*|Cflags: -I$work/include|" "$real_pc" >"$work/ode.pc"

configure_here() {
    PKG_CONFIG_LIBDIR=$work meson setup "$work/$1" "$root" -Dauto_features=disabled -Durdf=disabled
}

if configure_here single >"$work/log" 2>&1 || ! grep -e '--enable-double-precision' "$work/log"; then
    echo "An ODE in single precision was not refused with the cure." >&2
    exit 1
fi

cp "$real_pc" "$work/ode-double.pc"
quietly configure_here double
grep 'Requires.private: ode-double' "$work/double/hexa.pc"
