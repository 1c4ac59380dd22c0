/* A memcpy for data that will not be read again soon. */
#pragma once

#include <stddef.h>

/* Writes past the cache where the CPU can, which spares reading each line of `to` first. */
void wpl_streaming_copy(void *to, const void *from, size_t size_bytes);
