# Judges the lines of the test board on the host, each pasted beside the same line from a processor.
function report(what, value, most) {
    printf "  %-42s %8s  (at most %s)\n", what, value, most
    failed = failed || value == "" || value > most
}

$1 == "stack" {
    stack = $4
    next
}

{
    half = NF / 2
    instructions = $(half + 2)
    if ($1 != "tick" || $(half + 1) != "tick" || instructions == 0) broken = 1
    ticks[$3]++
    total[$3] += instructions
    if (instructions > worst) worst = instructions
    other_bytes += $4 != $(half + 4)
    for (i = 5; i <= half; i++) {
        gap = $i > $(half + i) ? $i - $(half + i) : $(half + i) - $i
        if (gap > widest) widest = gap
    }
}

END {
    standing = 0
    walking = 1
    if (broken || !ticks[standing] || !ticks[walking] || !stack) {
        print "The two runs do not line up."
        exit 1
    }
    walking_mean = int(total[walking] / ticks[walking])
    report("Flash, the whole image, bytes", flash, most_flash)
    report("RAM with the stack, bytes", ram + stack, 12 * 1024)
    report("Deepest stack, bytes", stack, 4096)
    report("Heap and printf functions", hosted, 0)
    report("Instructions a tick, worst", worst, most_instructions)
    report("Instructions a tick, walking", walking_mean, most_instructions)
    report("Instructions a tick, standing", int(total[standing] / ticks[standing]), walking_mean)
    report("Widest gap from the host's angles, rad", widest * 1e-8, 1e-6)
    report("Ticks with other bytes on the bus", other_bytes, 0)
    exit failed
}
