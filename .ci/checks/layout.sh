#!/usr/bin/env bash
# Only lib/physics/ode includes ODE, only lib/system includes the operating system, and the folders
# of lib/ include each other in no cycle.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../../lib"

directive='^[[:space:]]*#[[:space:]]*include[[:space:]]*'
status=0

# guard_private.h includes ODE, so it counts too.
if grep -rnE --include='*.[ch]' "$directive"'([<"]ode/|"physics/ode/.*_private\.h)' -- * |
    grep -v '^physics/ode/' >&2; then
    echo "Only lib/physics/ode may include ODE." >&2
    status=1
fi

standard='assert|ctype|errno|fenv|float|inttypes|limits|math|setjmp|std[a-z]+|string'
packages='(hexa|ode|assimp)/[a-z_0-9]+|expat|yaml|[a-z]+intrin|arm_neon'
if grep -rnE --include='*.[ch]' --exclude-dir=system "$directive<" -- * |
    grep -vE "<($standard|$packages)\.h>" >&2; then
    echo "Only lib/system may include the operating system's headers." >&2
    status=1
fi

# Each line is a folder and one that it includes. tsort names the folders of any cycle.
if ! grep -rE --include='*.[ch]' "$directive"'"[^"]+/' -- * |
    sed -E 's|^([^/]+)/[^"]*"(\.\./)*([^/]+)/.*|\1 \3|' | sort -u | tsort >/dev/null; then
    echo "The folders of lib/ include each other in a cycle." >&2
    status=1
fi

exit "$status"
