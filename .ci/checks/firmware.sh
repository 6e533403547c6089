#!/usr/bin/env bash
# Builds the pure cores with no ODE, for this machine and for a Cortex-M4. Runs the example firmware
# on both, the second under QEMU, and holds it to its budgets and to the host's joint angles.
set -euo pipefail
# shellcheck source=.ci/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"
cd "$root"

install_packages gcc-arm-none-eabi libnewlib-arm-none-eabi qemu-system-arm
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
firmware=examples/firmware

examples/run walk --headless --seconds 1 --emit-c "$out/robot.c" >/dev/null
sources=(-std=c11 -Wall -Wextra -Wconversion -Werror -Iinclude "$firmware/firmware.c"
    "$firmware/test_board.c" "$out/robot.c")

# Hiding every package proves that none is needed.
build_cores() {
    PKG_CONFIG_LIBDIR=/nonexistent meson setup "$@" -Dwerror=true >"$out/log" &&
        ninja -C "$1" >"$out/log" && return
    cat "$out/log"
    return 1
}

build_cores "$out/host" -Dsimulation=false
cc "${sources[@]}" "$firmware/host.c" "$out/host/lib/libhexa.a" -lm -o "$out/firmware"
"$out/firmware" >"$out/host.txt"

build_cores "$out/m4" --cross-file "$firmware/cortex-m4.ini"
arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16 -Os -flto=auto \
    "${sources[@]}" "$firmware/mps2.c" "$firmware/mps2_start.S" "$out/m4/lib/libhexa.a" -lm \
    -o "$out/firmware.elf" --specs=nano.specs -nostartfiles -T "$firmware/mps2.ld" -Wl,--gc-sections
timeout 50 qemu-system-arm -machine mps2-an386 -display none -nic none -icount shift=0 \
    -chardev "file,id=out,path=$out/m4.txt" -semihosting-config enable=on,chardev=out \
    -kernel "$out/firmware.elf"

arm-none-eabi-nm -S -t d "$out/firmware.elf" >"$out/symbols"
flash=$(arm-none-eabi-size "$out/firmware.elf" | awk 'NR == 2 { print $1 + $2 }')
state=$(awk '$4 ~ /^gait_memory/ { print $2 + 0 }' "$out/symbols")
hosted=$(grep -cE 'alloc|sbrk|printf' "$out/symbols" || true)

paste "$out/host.txt" "$out/m4.txt" | awk -v flash="$flash" -v state="$state" -v hosted="$hosted" '
    function report(what, value, most) {
        printf "%-42s %8s  (at most %s)\n", what, value, most
        failed = failed || value == "" || value > most
    }
    $1 == "stack" { stack = $4; next }
    {
        half = NF / 2
        if ($1 != "tick" || $(half + 1) != "tick" || $(half + 2) == 0) broken = 1
        ticks++
        total += $(half + 2)
        if ($(half + 2) > worst) worst = $(half + 2)
        for (i = 3; i <= half; i++) {
            gap = $i > $(half + i) ? $i - $(half + i) : $(half + i) - $i
            if (gap > widest) widest = gap
        }
    }
    END {
        if (broken || !ticks || !stack) { print "The two runs do not line up."; exit 1 }
        report("Flash, the whole image, bytes", flash, 48 * 1024)
        report("State of the gait, bytes", state, 4096)
        report("Heap and printf functions", hosted, 0)
        report("Instructions a tick, mean", int(total / ticks), 250000)
        report("Instructions a tick, worst", worst, 250000)
        report("Widest gap from the host'\''s angles, rad", widest * 1e-8, 1e-6)
        printf "%-42s %8d\n", "Deepest stack, bytes", stack
        exit failed
    }'
