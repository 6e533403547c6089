// The test board on Arm's MPS2 AN386, a Cortex-M4, as QEMU emulates it.
#include <stdint.h>
#include <string.h>

#include "platform.h"

#define SEMIHOST_PRINT 0x04
#define SEMIHOST_EXIT 0x18
#define EXIT_DONE 0x20026
#define EXIT_FAILED 0x20023

#define SYSTICK_MASK 0xFFFFFFU
#define SYSTICK_RUN 5U // on the processor's clock, with no interrupt
#define FPU_ON (0xFU << 20U)

// SysTick runs at 25 MHz, and under -icount shift=0 an instruction takes a nanosecond.
#define INSTRUCTIONS_A_COUNT 40

// From mps2.ld. RAM starts as zeros, so the stack is known by what it has overwritten.
extern char data_image[], data_start[], data_end[], bss_start[], bss_end[], stack_top[];
extern volatile uint32_t coprocessor_access;
extern volatile struct systick { uint32_t control, reload, value; } systick;

// In mps2_start.S.
void semihost(int operation, uintptr_t argument);
void on_reset(void);
void on_fault(void);
int main(void);

void on_reset(void) {
    coprocessor_access |= FPU_ON;
    memcpy(data_start, data_image, (uintptr_t)data_end - (uintptr_t)data_start);
    memset(bss_start, 0, (uintptr_t)bss_end - (uintptr_t)bss_start);
    systick.reload = SYSTICK_MASK;
    systick.control = SYSTICK_RUN;
    semihost(SEMIHOST_EXIT, main() == 0 ? EXIT_DONE : EXIT_FAILED);
}

void on_fault(void) {
    semihost(SEMIHOST_EXIT, EXIT_FAILED);
}

void platform_print(const char *text) {
    semihost(SEMIHOST_PRINT, (uintptr_t)text);
}

long platform_instructions(void) {
    static uint32_t before;
    uint32_t now = systick.value;
    uint32_t counts = (before - now) & SYSTICK_MASK;
    before = now;
    return (long)counts * INSTRUCTIONS_A_COUNT;
}

long platform_stack(void) {
    const char *deepest = bss_end;
    while (*deepest == 0) {
        deepest++;
    }
    return (long)((uintptr_t)stack_top - (uintptr_t)deepest);
}
