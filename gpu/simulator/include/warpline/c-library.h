/* The parts of the C library that a kernel may call, beside the host's functions of the same names.
 */
#pragma once

extern "C" {
/* clang turns printf into a call of vprintf. The machine answers that and __assertfail. */
__device__ int printf(const char *format, ...);
__device__ int vprintf(const char *format, const char *arguments);
__device__ void __assertfail(const char *condition, const char *file, unsigned line,
                             const char *function, size_t char_bytes);

/* Declared by this call, vprintf is convergent. Else the optimiser may copy a printf into both
 * sides of an earlier branch, and a warp's lanes would print out of order. */
static __device__ __attribute__((used, nodebug)) void __wpl_declare_vprintf() {
  vprintf(0, 0);
}

/* What the C library's assert() calls. */
static __WPL_DEVICE void __assert_fail(const char *condition, const char *file, unsigned line,
                                       const char *function) {
  __assertfail(condition, file, line, function, sizeof(char));
}

static __WPL_DEVICE void *memcpy(void *to, const void *from, size_t size_bytes) {
  return __builtin_memcpy(to, from, size_bytes);
}

static __WPL_DEVICE void *memset(void *to, int value, size_t size_bytes) {
  return __builtin_memset(to, value, size_bytes);
}
}

__WPL_DEVICE long long clock64() {
  long long ticks;
  asm volatile("mov.u64 %0, %%clock64;" : "=l"(ticks));
  return ticks;
}

static __WPL_DEVICE clock_t clock() {
  return clock64();
}

__WPL_DEVICE void __trap() {
  asm volatile("trap;");
}

namespace std {
using ::clock, ::memcpy, ::memset, ::printf;
}
