#!/usr/bin/env bash
# Usage: examples/arduino/package.sh FOLDER [walk's options, such as --gait-file mine.gait]
# Makes FOLDER/Hexa, a library for Arduino and PlatformIO, whose sketches hold that robot.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$here/../..

if (($# == 0)) || [[ $1 == -* ]]; then
    sed -n '2,3s/^# //p' "${BASH_SOURCE[0]}" >&2
    exit 2
fi
library=$1/Hexa
shift
if [[ -e $library ]]; then
    echo "$library exists, and may hold your own changes: move it away first." >&2
    exit 2
fi

draft=$(mktemp -d)
trap 'rm -rf "$draft"' EXIT
mkdir -p "$draft/Hexa/src"
cp -r "$root/include/hexa" "$root"/lib/{base,gait,policy,servo} "$here/HexaRobot.h" "$draft/Hexa/src"
cp -r "$here/sketches" "$draft/Hexa/examples"
find "$draft/Hexa" -name meson.build -delete

write_robot() {
    "$root/examples/run" walk "${@:2}" --headless --seconds 1 \
        --emit-c "$draft/Hexa/examples/$1/robot.c" >/dev/null
}

# The reference robot's own servos take pulses, so its bus sketch gets a map of ticks.
ticks=()
if (($# == 0)); then
    printf 'hexa-robot 1\nstance 130mm 100mm\nservo_range 0 1023 300deg\n' >"$draft/ticks.robot"
    for ((k = 0; k < 18; k++)); do
        echo "servo $((k / 3)) $((k % 3)) $((k + 1)) 1"
    done >>"$draft/ticks.robot"
    ticks=(--robot "$draft/ticks.robot")
fi
write_robot Pca9685 "$@"
write_robot DirectPins "$@"
write_robot BusServos "$@" "${ticks[@]}"

version=$(sed -n "s/^ *version: '\(.*\)',$/\1/p" "$root/meson.build")
about="Gaits, servo buses and safety for legged robots."
cat >"$draft/Hexa/library.properties" <<EOF
name=Hexa
version=$version
author=libhexa
maintainer=libhexa
sentence=$about
paragraph=For 32-bit boards with 12 KB of RAM to spare.
category=Device Control
url=
architectures=*
includes=HexaRobot.h
EOF
cat >"$draft/Hexa/library.json" <<EOF
{"name": "Hexa", "version": "$version", "description": "$about", "frameworks": "*", "platforms": "*"}
EOF

mkdir -p "$(dirname "$library")"
mv "$draft/Hexa" "$library"
echo "Wrote $library"
