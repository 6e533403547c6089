#!/usr/bin/env bash
# Makes the Arduino library, runs its sketches here against a stand-in for the core, and links them
# for three processors. Also builds the library by its CMake file.
set -euo pipefail
# shellcheck source=.ci/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"
cd "$root"

install_packages cmake gcc-arm-none-eabi libnewlib-arm-none-eabi gcc-riscv64-unknown-elf \
    picolibc-riscv64-unknown-elf
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
examples/arduino/package.sh "$out" >/dev/null
library=$out/Hexa
core=$root/tests/firmware/arduino

# Usage: build_sketches NAME COMPILER FLAG... As the Arduino builder does, it compiles all of src/.
build_sketches() {
    local folder=$out/$1 source sketch
    local compile=("${@:2}" -Os -Wall -Wextra -Werror -ffunction-sections -fdata-sections
        -I"$library/src" -I"$core")
    mkdir "$folder"
    while read -r source; do
        "${compile[@]}" -std=gnu11 -c "$library/src/$source" -o "$folder/${source//\//_}.o"
    done < <(find "$library/src" -name '*.c' -printf '%P\n')
    for sketch in "$library"/examples/*; do
        "${compile[@]}" -std=gnu11 -c "$sketch/robot.c" -o "$folder/robot"
        "${compile[@]}" -std=gnu++11 -fno-exceptions -fno-rtti -x c++ "$sketch"/*.ino "$core/core.cpp" \
            -x none "$folder/robot" "$folder"/*.o -lm -Wl,--gc-sections -o "$folder/${sketch##*/}"
        [[ $1 != host ]] || "$folder/${sketch##*/}"
        echo "${sketch##*/} for the $1: OK"
    done
}

arm=(arm-none-eabi-gcc -mthumb --specs=nosys.specs)
(
    build_sketches host gcc
    build_sketches RV32 riscv64-unknown-elf-gcc -march=rv32imac -mabi=ilp32 --specs=picolibc.specs \
        "-Wl,--defsym=__flash_size=256K"
) &
build_sketches Cortex-M0+ "${arm[@]}" -mcpu=cortex-m0plus
build_sketches Cortex-M4 "${arm[@]}" -mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16
wait $!

quietly cmake -S examples/firmware -B "$out/cmake" -G Ninja -DCMAKE_SYSTEM_NAME=Generic \
    -DCMAKE_C_COMPILER=arm-none-eabi-gcc -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY \
    "-DCMAKE_C_FLAGS=-mcpu=cortex-m0plus -mthumb -Werror"
quietly cmake --build "$out/cmake"
echo "CMake, for the RP2040's processor: OK"
