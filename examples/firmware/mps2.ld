/* The MPS2 AN386, cut down to the memory of a small Cortex-M4. */
MEMORY {
    FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 128K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 64K
}

ENTRY(on_reset)
systick = 0xE000E010;
coprocessor_access = 0xE000ED88;
stack_top = ORIGIN(RAM) + LENGTH(RAM);

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) } > FLASH
    .ARM.exidx : { *(.ARM.exidx*) } > FLASH
    .data : ALIGN(8) { data_start = .; *(.data*) data_end = .; } > RAM AT > FLASH
    data_image = LOADADDR(.data);
    .bss : ALIGN(8) { bss_start = .; *(.bss*) *(COMMON) bss_end = .; } > RAM
}
