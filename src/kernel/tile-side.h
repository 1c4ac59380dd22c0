/* The blocks that a tiled kernel is written for, where nothing launches it. */
#pragma once

#include "kernel/outline.h"

/* The side of the kernel's square tiles in shared memory, padding aside, if each thread stores just
 * the element at its own threadIdx in them. Else 0, and also where the text names `usual_height`,
 * since it may then count on blocks of that height. */
int64_t wpl_tile_side(const WplOutline *outline, const WplFunction *kernel, int64_t usual_height);
