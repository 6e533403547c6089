#!/usr/bin/env bash
# Usage: jolt_flags.sh PREFIX. Prints the compiler flags that an installed Jolt was built with.
set -euo pipefail

package=$(find "$1"/lib* -name JoltConfig.cmake -print -quit)
[[ -n $package ]] || {
    echo "There is no JoltConfig.cmake under $1/lib" >&2
    exit 1
}
build_type=$(grep -hoP 'for configuration "\K\w+' "${package%.cmake}"-*.cmake | head -n 1)

# One property's items, with those that depend on the build type kept or dropped.
property() {
    grep -oP "$1 \"\\K[^\"]*" "$package" | tr -d '\\$' |
        sed -E "s/<<CONFIG:([^>]*,)?$build_type(,[^>]*)?>:([^>]*)>/\\3/g; s/<<[^>]*>[^>]*>//g" |
        tr ';' '\n' | grep .
}

property INTERFACE_COMPILE_DEFINITIONS | sed 's/^/-D/'
property INTERFACE_COMPILE_OPTIONS
