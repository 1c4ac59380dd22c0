#include "gpu/streaming-copy.h"

#include <stdint.h>
#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

void wpl_streaming_copy(void *to, const void *from, size_t size_bytes) {
  size_t done = 0;
#ifdef __SSE2__
  for (; (uintptr_t)to % sizeof(__m128i) == 0 && size_bytes - done >= sizeof(__m128i);
       done += sizeof(__m128i))
    _mm_stream_si128((__m128i *)((char *)to + done),
                     _mm_loadu_si128((const __m128i *)((const char *)from + done)));
  _mm_sfence();
#endif
  memcpy((char *)to + done, (const char *)from + done, size_bytes - done);
}
