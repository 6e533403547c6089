// The vector table, and the call that reaches the debugger or the emulator.
    .syntax unified
    .thumb

    .section .vectors, "a"
    .word stack_top, on_reset, on_fault, on_fault

    .text
    .global semihost
    .thumb_func
semihost:
    bkpt 0xAB
    bx lr
