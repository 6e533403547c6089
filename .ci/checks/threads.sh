#!/usr/bin/env bash
# Runs worlds and batches on several threads under ThreadSanitizer.
set -euo pipefail
# shellcheck source=.ci/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"
cd "$root"

rm -rf build-tsan
quietly meson setup build-tsan -Db_sanitize=thread -Dbuildtype=debug -Dviewer=disabled \
    -Dbenchmarks=disabled -Dwide_lanes=false
quietly ninja -C build-tsan tests/hexa-races examples/hexa-office
run_sanitized build-tsan/tests/hexa-races
run_sanitized build-tsan/examples/hexa-office --headless --rooms 4 --threads 2 --seconds 3
