#!/usr/bin/env bash
# The C source that each release wrote for firmware still builds, and loses none of its numbers.
set -euo pipefail
# shellcheck source=.ci/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"
cd "$root"

install_packages gcc
build_targets lib/libhexa.a
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

decimals() {
    grep -oE -- '-?[0-9]+\.[0-9]+(e-[0-9]+)?' "$1" | sort -u
}

for source in tests/releases/*/emitted.c ${HEXA_SHARED:+"$HEXA_SHARED/release-0.1/emitted.c"}; do
    cc -std=c11 -Wall -Wextra -Werror -Iinclude tests/consumer/emitted.c "$source" "$build/lib/libhexa.a" -lm -o "$out/host"
    "$out/host" >"$out/gait"
    if comm -23 <(decimals "$source") <(decimals "$out/gait") | grep . >&2; then
        echo "$source loses these." >&2
        exit 1
    fi
    echo "whole: $source"
done
