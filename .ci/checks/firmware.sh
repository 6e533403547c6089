#!/usr/bin/env bash
# Builds the pure cores with no ODE, for this machine, a Cortex-M4 and a Cortex-M0+. Runs the example
# firmware on each, the last two under QEMU, and holds it to its budgets and to the host's output.
set -euo pipefail
# shellcheck source=.ci/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"
cd "$root"

install_packages gcc-arm-none-eabi libnewlib-arm-none-eabi qemu-system-arm
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
firmware=examples/firmware
common=(-std=c11 -Wall -Wextra -Wconversion -Werror -Iinclude "-I$firmware")
board=("$firmware/firmware.c" "$firmware/test_board.c")
m0=(-mcpu=cortex-m0plus)
m4=(-mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16 -fno-caller-saves -fno-move-loop-invariants
    -fno-tree-forwprop)

# Hiding every package proves that none is needed.
build_cores() {
    PKG_CONFIG_LIBDIR=/nonexistent quietly meson setup "$@" -Dwerror=true
    quietly ninja -C "$1"
}

# Usage: run_on_host NAME SOURCE...
run_on_host() {
    cc "${common[@]}" "${@:2}" "$firmware/host.c" "$out/host/lib/libhexa.a" -lm -o "$out/firmware"
    "$out/firmware" >"$out/$1.txt"
}

# Usage: emulate ROBOT PROCESSOR FLAG... SOURCE... The M4 of this board runs an M0+'s code as it is.
emulate() {
    local image=$out/$1-$2
    arm-none-eabi-gcc "${@:3}" -mthumb -Os -flto=auto -ffunction-sections -fdata-sections -fno-math-errno \
        "${common[@]}" "$out/$1.c" "$firmware/mps2.c" "$firmware/mps2_start.S" "$out/$2/lib/libhexa.a" -lm \
        -o "$image.elf" --specs=nano.specs -nostartfiles -T "$firmware/mps2.ld" \
        -Wl,--gc-sections,--sort-section=alignment
    quietly timeout 200 qemu-system-arm -machine mps2-an386 -display none -nic none -icount shift=0 \
        -chardev "file,id=out,path=$image.txt" -semihosting-config enable=on,chardev=out \
        -kernel "$image.elf"
}

# Usage: judge ROBOT PROCESSOR INSTRUCTIONS FLASH
judge() {
    local image=$out/$1-$2 text data bss hosted
    read -r text data bss _ < <(arm-none-eabi-size "$image.elf" | tail -n 1)
    hosted=$(arm-none-eabi-nm "$image.elf" | grep -cE 'alloc|sbrk|printf' || true)
    echo "$1 on the $2:"
    paste "$out/$1.txt" "$image.txt" | awk -v flash=$((text + data)) -v ram=$((data + bss)) \
        -v hosted="$hosted" -v most_instructions="$3" -v most_flash="$4" -f .ci/firmware.awk
}

check_robot() {
    examples/run walk "${@:2}" --headless --seconds 1 --emit-c "$out/$1.c" >/dev/null 2>&1
    run_on_host "$1" "${board[@]}" "$out/$1.c"
    emulate "$1" m0 "${m0[@]}" "${board[@]}" &
    emulate "$1" m4 "${m4[@]}" "${board[@]}"
    wait $!
    judge "$1" m4 250000 $((64 * 1024))
    judge "$1" m0 1500000 $((96 * 1024))
}

build_cores "$out/host" -Dsimulation=false
build_cores "$out/m4" --cross-file "$firmware/cortex-m4.ini"
build_cores "$out/m0" --cross-file "$firmware/cortex-m4.ini" --cross-file "$firmware/cortex-m0plus.ini"

check_robot reference
if [[ -n ${HEXA_SHARED:-} ]]; then
    check_robot phantomx --urdf "$HEXA_SHARED/corpus/robots/phantomx/phantomx_description/urdf/phantomx.urdf"
fi

# A board and a robot.c as version 0.1 had them, with a tuned gait.
examples/run tune --headless --evaluations 32 --seconds 1 --out "$out/tuned.gait" >/dev/null
examples/run walk --headless --seconds 1 --gait-file "$out/tuned.gait" --emit-c "$out/tuned.c" >/dev/null
sed '/^#ifndef __cplusplus/,$d' "$out/tuned.c" >"$out/old.c"
for robot in tuned old; do
    run_on_host "$robot" "$firmware/firmware.c" tests/firmware/plain_board.c "$out/$robot.c"
done
echo "A plain board walks a tuned gait, and stops when its orders do."

examples/run train --headless --rounds 1 --seconds 1 --emit-c "$out/policy.c" >/dev/null
run_on_host policy tests/firmware/policy.c "$out/policy.c"
emulate policy m0 "${m0[@]}" tests/firmware/policy.c
emulate policy m4 "${m4[@]}" tests/firmware/policy.c
for image in "$out"/policy-m{0,4}; do
    cmp "$out/policy.txt" "$image.txt"
    if arm-none-eabi-nm "$image.elf" | grep -E 'alloc|sbrk|printf'; then exit 1; fi
    arm-none-eabi-size "$image.elf" | tail -n 1 | cut -f 1-3
done
echo "A policy gives the same bits on each processor, with no heap."
