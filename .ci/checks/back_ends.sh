#!/usr/bin/env bash
# The joint tests pass on ODE's exact stepper, as they do on the default one.
set -euo pipefail
# shellcheck source=.ci/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"

HEXA_TEST_STEPPER=exact "$root/tests/run" --filter '@(joint|d6)_*/*'
