#!/usr/bin/env bash
# Usage: instructions.sh [--update]. Counts the instructions in a step of short benchmark scenes, which
# unlike times are the same in every run. A scene fails if it takes more than bench/instructions.txt
# records, or if ten times its size takes more than twelve times as many. --update records them anew.
set -euo pipefail
# shellcheck source=.ci/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"
cd "$root"

recorded=bench/instructions.txt
scenes=(flat heightfield push carry tow crowd robots arm batch copies explore rough trot gait
    heap sleepers piles walls chain ragdoll ragdolls)
tenfolds=("robots, 10 robots|robots, 100 robots" "piles, 10 piles|piles, 100 piles"
    "walls, 100 boxes long|walls, 1000 boxes long" "chain, 100 links|chain, 1000 links"
    "copies, the usual number|copies, ten times as many")

install_packages libbullet-dev valgrind
build_targets bench/hexa-bench
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
quietly valgrind --tool=callgrind --instr-atstart=no --callgrind-out-file="$out/count" \
    "$build/bench/hexa-bench" --count "${scenes[@]}"

# Another compiler or processor makes other code, so there only a gross change can be judged.
machine="$(cc --version | head -n 1), $(uname -m)"
if grep -qw avx2 /proc/cpuinfo; then machine+=" with AVX2"; fi
{
    echo "# $machine"
    awk -F'|' '/^desc: Trigger: Client Request: / { steps = $1; sub(/.*: /, "", steps); name = $2 }
        /^totals: / && name { split($0, words, " "); printf "%s|%d\n", name, words[2] / steps; name = "" }' \
        "$out"/count.* | sort
} >"$out/counts.txt"
if [[ ${1:-} == --update ]]; then
    cp "$out/counts.txt" "$recorded"
fi
most=1.03
if [[ $(head -n 1 "$recorded") != "# $machine" ]]; then
    most=3
    echo "The counts were recorded with $(head -n 1 "$recorded" | cut -c3-), so $most times as many are allowed"
fi

printf '%s\n' "${tenfolds[@]}" | awk -F'|' -v most="$most" '
    function fail(text) { print text > "/dev/stderr"; failed = 1 }
    FNR == 1 { file++ }
    /^#/ { next }
    file == 1 { recorded[$1] = $2 }
    file == 2 { now[$1] = $2; if (!($1 in recorded)) fail($1 ": no count is recorded") }
    file == 3 && !(now[$1] > 0 && now[$2] > 0 && now[$2] <= 12 * now[$1]) {
        fail($2 ": " now[$2] " instructions, against " now[$1] " for a tenth of the size")
    }
    END {
        for (name in recorded) {
            scenes++
            if (!(now[name] > 0 && now[name] <= most * recorded[name]))
                fail(name ": " now[name] " instructions a step, against " recorded[name] " recorded")
        }
        if (!failed) print scenes " scenes take no more instructions than recorded"
        exit failed
    }' "$recorded" "$out/counts.txt" -
