#!/usr/bin/env bash
# Runs worlds and batches on several threads under ThreadSanitizer.
set -euo pipefail
# shellcheck source=.ci/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"
cd "$root"

quietly meson setup build-tsan -Db_sanitize=thread -Doptimization=0 -Ddebug=true \
    -Dexamples=disabled -Dbenchmarks=disabled
quietly ninja -C build-tsan tests/hexa-tests
run_sanitized build-tsan/tests/hexa-tests --filter '@(rooms/*|batch*/*thread*)'
