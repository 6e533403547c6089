#!/usr/bin/env bash
# Usage: api.sh [--update | --unreleased]. The public API is what tests/consumer/ lists, no struct has
# grown under the same soname, and the reference builds with no warning.
#   --update      adds what is new to the lists; nothing may leave them after a release
#   --unreleased  also takes the structs as they are now, which is safe until the soname is released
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

# Fields are counted as well as bytes, because a new field may fit in the padding at a struct's end.
structs() {
    objdump --private-headers "$build/lib/libhexa.so" | awk '$1 == "SONAME" { print $2 }'
    clang -Iinclude -fsyntax-only -Xclang -fdump-record-layouts-simple -Xclang -fdump-record-layouts-complete \
        include/hexa/hexa.h | awk -F '[: ]+' '
        $1 == "Type" { name = $3 }
        $2 == "Size" { bytes = $3 / 8 }
        $2 == "FieldOffsets" && name ~ /^hexa_/ { print name ": " NF - 2 " fields, " bytes " bytes" }' | sort
}

mode=${1:-}
if [[ ! $mode =~ ^(|--update|--unreleased)$ ]]; then
    echo "Usage: $0 [--update | --unreleased]" >&2
    exit 2
fi
record=tests/consumer/structs.txt
current=$(structs)
if [[ $mode != --unreleased && $(head -1 "$record") == "$(head -1 <<<"$current")" ]] &&
    grep --invert-match --line-regexp --fixed-strings "$current" "$record" >&2; then
    echo "These structs have changed under the soname $(head -1 "$record"). Raise soversion in lib/meson.build" \
        "and run $0 --update. If no release has that soname yet, run $0 --unreleased instead." >&2
    exit 1
fi
[[ -z $mode ]] || echo "$current" >"$record"
diff "$record" - <<<"$current" || {
    echo "$record is out of date; run $0 --update." >&2
    exit 1
}

for list in symbols declarations; do
    file=tests/consumer/$list.txt
    if [[ -n $mode ]]; then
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
