#!/usr/bin/env bash
# Usage: api.sh [--update]. The public API is what tests/consumer/ lists, and its reference builds
# with no warning. --update adds what is new to the lists; nothing may leave them after a release.
set -euo pipefail
# shellcheck source=.ci/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"
cd "$root"
export LC_ALL=C

install_packages clang jq doxygen
build_targets lib/libhexa.so."$(sed -n "s/^  version: '\(.*\)',/\1/p" meson.build)"

symbols() {
    nm --dynamic --defined-only "$build/lib/libhexa.so" | awk '{ print $3 }'
}

# Fields and constants carry their places, since programs may initialise and store them by those.
declarations() {
    clang -Iinclude -fsyntax-only -Xclang -ast-dump=json include/hexa/hexa.h | jq --raw-output '
        def members($kind): [.inner[]? | select(.kind == $kind)] | to_entries[];
        .inner[] | select(.name // "" | ascii_downcase | startswith("hexa_")) | .name as $name
        | if .kind == "RecordDecl" then
              members("FieldDecl") | "\($name) \(.key) \(.value.name): \(.value.type.qualType)"
          elif .kind == "EnumDecl" then members("EnumConstantDecl") | "\($name) \(.key) \(.value.name)"
          else "\($name): \(.type.qualType)" end'
    sed -n 's/^#define \(HEXA_[A-Z0-9_]*\)[ (].*/\1/p' include/hexa/*.h
}

for list in symbols declarations; do
    file=tests/consumer/$list.txt
    if [[ ${1:-} == --update ]]; then
        "$list" | sort --unique --version-sort --output "$file" - "$file"
    fi
    "$list" | sort --unique --version-sort | diff "$file" - || {
        echo "$file differs. '<' breaks the API; '>' is new, and $0 --update lists it." >&2
        exit 1
    }
    echo "$(wc -l <"$file") $list, as listed"
done

(cd tests/consumer && sha256sum --check frozen.sha256)
doxygen docs/Doxyfile
