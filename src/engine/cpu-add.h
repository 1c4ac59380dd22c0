/* The adds as a CPU does them at its best: plain loops, compiled for the widest vector
 * instructions that the machine has. */
#pragma once

#include "plan/sample.h"

/* c = a + b over `count` elements from `first`, with the same steps of work as the kernels. */
typedef void (*WplCpuAdd)(void *const vectors[3], size_t first, size_t count, uint32_t work);

/* `instructions` is set to a static name, such as "AVX2". */
WplCpuAdd wpl_cpu_add_find(WplElement element, const char **instructions);
