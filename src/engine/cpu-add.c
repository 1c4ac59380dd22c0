#include "engine/cpu-add.h"

/* Steps of work go over this many sums at a time, which stay in the first-level cache. */
#define TILE 1024

#define INLINE static inline __attribute__((always_inline))

INLINE void add_floats(void *const vectors[3], size_t first, size_t count, uint32_t work) {
  for (const size_t end = first + count; first < end; first += TILE) {
    const float *a = (const float *)vectors[0] + first;
    const float *b = (const float *)vectors[1] + first;
    float *c = (float *)vectors[2] + first;
    const size_t n = MIN(TILE, end - first);
#pragma omp simd
    for (size_t i = 0; i < n; i++)
      c[i] = a[i] + b[i];
    for (uint32_t step = 1; step < work; step++)
#pragma omp simd
      for (size_t i = 0; i < n; i++)
        c[i] = (c[i] + c[i]) * 0.5F;
  }
}

INLINE void add_ints(void *const vectors[3], size_t first, size_t count, uint32_t work) {
  for (const size_t end = first + count; first < end; first += TILE) {
    const uint32_t *a = (const uint32_t *)vectors[0] + first;
    const uint32_t *b = (const uint32_t *)vectors[1] + first;
    uint32_t *c = (uint32_t *)vectors[2] + first;
    const size_t n = MIN(TILE, end - first);
#pragma omp simd
    for (size_t i = 0; i < n; i++)
      c[i] = a[i] + b[i];
    for (uint32_t step = 1; step < work; step++)
#pragma omp simd
      for (size_t i = 0; i < n; i++)
        c[i] = c[i] * 65537U >> 16;
  }
}

#define DEFINE_ADD(name, loop, attributes)                                                         \
  attributes static void name(void *const vectors[3], size_t first, size_t count, uint32_t work) { \
    loop(vectors, first, count, work);                                                             \
  }

DEFINE_ADD(floats_anywhere, add_floats, )
DEFINE_ADD(ints_anywhere, add_ints, )

#ifdef __x86_64__
DEFINE_ADD(floats_avx2, add_floats, __attribute__((target("avx2"))))
DEFINE_ADD(ints_avx2, add_ints, __attribute__((target("avx2"))))
DEFINE_ADD(floats_avx512, add_floats, __attribute__((target("avx512f"))))
DEFINE_ADD(ints_avx512, add_ints, __attribute__((target("avx512f"))))
#endif

WplCpuAdd wpl_cpu_add_find(WplElement element, const char **instructions) {
  const bool is_float = element == WPL_ELEMENT_FLOAT;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f")) {
    *instructions = "AVX-512";
    return is_float ? floats_avx512 : ints_avx512;
  }
  if (__builtin_cpu_supports("avx2")) {
    *instructions = "AVX2";
    return is_float ? floats_avx2 : ints_avx2;
  }
  *instructions = "SSE2";
#elif defined(__aarch64__)
  *instructions = "NEON";
#else
  *instructions = NULL;
#endif
  return is_float ? floats_anywhere : ints_anywhere;
}
