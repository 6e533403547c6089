// What the test board needs of the processor that it runs on.
#ifndef FIRMWARE_PLATFORM_H
#define FIRMWARE_PLATFORM_H

void platform_print(const char *text);

// Instructions run since the last call, and the deepest that the stack has been, in bytes. Each is
// 0 where it cannot be told.
long platform_instructions(void);
long platform_stack(void);

#endif
