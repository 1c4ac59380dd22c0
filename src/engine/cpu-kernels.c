#include "engine/cpu-kernels.h"

#include <glib.h>

/* Stand-ins for as much of CUDA C++ as the kernels use. */

typedef struct {
  uint32_t x;
} Coordinate;

static _Thread_local Coordinate blockIdx, blockDim, threadIdx;

typedef struct __attribute__((may_alias)) {
  int x, y, z, w;
} int4;

typedef struct __attribute__((may_alias)) {
  float x, y, z, w;
} float4;

#define make_int4(...) ((int4){__VA_ARGS__})
#define make_float4(...) ((float4){__VA_ARGS__})
#define __global__ static inline

#include "gpu/kernels/table.h"

#define DEFINE_WALK(kernel, arguments)                                                             \
  static void walk_##kernel(void *const *buffers, size_t n, uint32_t work, uint32_t n_blocks,      \
                            uint32_t block_threads) {                                              \
    for (uint32_t block = 0; block < n_blocks; block++) {                                          \
      for (uint32_t thread = 0; thread < block_threads; thread++) {                                \
        blockDim.x = block_threads;                                                                \
        blockIdx.x = block;                                                                        \
        threadIdx.x = thread;                                                                      \
        kernel arguments;                                                                          \
      }                                                                                            \
    }                                                                                              \
  }

WPL_KERNELS(DEFINE_WALK)

#define TABLE_ROW(kernel, arguments) {#kernel, walk_##kernel},

WplCpuKernel wpl_cpu_kernel_find(const char *name) {
  static const struct {
    const char *name;
    WplCpuKernel walk;
  } kernels[] = {WPL_KERNELS(TABLE_ROW)};

  for (size_t i = 0; i < G_N_ELEMENTS(kernels); i++)
    if (g_str_equal(kernels[i].name, name))
      return kernels[i].walk;
  return NULL;
}
