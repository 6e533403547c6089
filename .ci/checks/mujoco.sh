#!/usr/bin/env bash
# Where MuJoCo is installed, it agrees on the MJCF files that libhexa reads and writes.
set -euo pipefail
# shellcheck source=.ci/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"

build_targets all
if [[ -x $build/tests/hexa-mujoco-tests ]]; then
    "$build/tests/hexa-mujoco-tests"
else
    echo "MuJoCo is not installed."
fi
