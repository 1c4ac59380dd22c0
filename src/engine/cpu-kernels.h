/* The GPU's kernels, compiled as C. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Runs every thread of every block, one after another, on the calling thread. */
typedef void (*WplCpuKernel)(void *const *buffers, size_t n, uint32_t work, uint32_t n_blocks,
                             uint32_t block_threads);

/* NULL if there is no such kernel. */
WplCpuKernel wpl_cpu_kernel_find(const char *name);
