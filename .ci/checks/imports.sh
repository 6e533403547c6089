#!/usr/bin/env bash
# lib/ takes memory only through base/memory.h, and calls none of the C library's maths that differs
# from one system to the next: base/maths.h has its own. Nor does it use a fused multiply-add.
set -euo pipefail
# shellcheck source=.ci/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"
cd "$root"

heap='malloc|calloc|realloc|aligned_alloc|posix_memalign|free|strn?dup'
maths='(a?(sin|cos|tan)h?|atan2|sincos|exp(2|10|m1)?|log(2|10|1p)?|pow|hypot|cbrt|erfc?|[lt]gamma|fmin|fmax)[fl]?'

build_targets lib/libhexa.a
imports=$(nm --print-file-name --undefined-only "$build/lib/libhexa.a")
status=0

if grep -E " U ($heap)$" <<<"$imports" | grep -v ':base_memory\.c\.o:' >&2; then
    echo "Use base/memory.h, so that the host's allocator serves these." >&2
    status=1
fi

# The sources show the calls that this compiler worked out for itself, and another may not.
if { grep -E " U $maths$" <<<"$imports" || true
    grep -rnP --include='*.[ch]' "^(?!\s*\* )((?!/[/*]).)*(?<![\w.>])$maths\(" lib include || true
} | grep . >&2; then
    echo "Use base/maths.h or base/scalar.h, which give the same bits everywhere." >&2
    status=1
fi

# The parts that are compiled for wider lanes could have them, whatever the flags say.
if objdump --disassemble "$build/lib/libhexa.a" | grep -E '\svfn?m(add|sub)' >&2; then
    echo "The compiler has fused a multiplication and an addition, which changes the bits." >&2
    status=1
fi

exit "$status"
