#!/usr/bin/env bash
# The manual: its links lead somewhere, its samples compile, its programs and tutorials run, and its
# timing diagrams show the library's patterns.
set -euo pipefail
# shellcheck source=.ci/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"
cd "$root"

install_packages "${viewer_packages[@]}" python3-numpy
build_targets all
pages=(README.md docs/*.md)
/usr/bin/python3 -B .ci/links.py "${pages[@]}"
/usr/bin/python3 -B .ci/samples.py "$build" "${pages[@]}"

drawn=$(mktemp -d)
trap 'rm -rf "$drawn"' EXIT
PYTHONPATH=$build/bindings/python /usr/bin/python3 -B docs/images/gaits.py "$drawn"
for diagram in "$drawn"/*; do
    cmp "$diagram" "docs/images/${diagram##*/}"
done
