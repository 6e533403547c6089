// A robot at rest decays into subnormal floats, which some x86 processors are very slow at. So
// lanes take them as zero, both as operands and as results. ARM64 does the same, to give the same
// bits.
#ifndef HEXA_BATCH_LANES_SUBNORMALS_H
#define HEXA_BATCH_LANES_SUBNORMALS_H

#include <stdint.h>

typedef uint64_t hx_float_mode;

#if defined(__SSE2__)

#include <xmmintrin.h>

#define HX_FLUSH_BITS 0x8040U // MXCSR's flush to zero, and its denormals are zero

static inline hx_float_mode hx_get_float_mode(void) {
    return _mm_getcsr();
}

static inline void hx_set_float_mode(hx_float_mode mode) {
    _mm_setcsr((unsigned)mode);
}

#elif defined(__aarch64__)

#define HX_FLUSH_BITS (1U << 24U) // FPCR's flush to zero

static inline hx_float_mode hx_get_float_mode(void) {
    hx_float_mode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static inline void hx_set_float_mode(hx_float_mode mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}

#else

#define HX_FLUSH_BITS 0U

static inline hx_float_mode hx_get_float_mode(void) {
    return 0;
}

static inline void hx_set_float_mode(hx_float_mode mode) {
    (void)mode;
}

#endif

// Returns the mode to go back to.
static inline hx_float_mode hx_flush_subnormals(void) {
    hx_float_mode mode = hx_get_float_mode();
    hx_set_float_mode(mode | HX_FLUSH_BITS);
    return mode;
}

#endif
