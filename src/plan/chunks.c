#include "plan/chunks.h"

#include <math.h>

/* Long chunks start on a boundary that suits the link's packets and the host's pages. */
#define MAX_GRAIN 1024
#define GRAINS_IN_A_CHUNK 64

/* How many times as long the first tapered chunk is as the last, at most. Each must be at least
 * half as long as the one before, or its copy in would not hide that one's copy out. */
#define MAX_TAPER 128.0
#define MIN_RATIO 0.55

size_t wpl_chunk_start(size_t n_elements, size_t n_chunks, WplSplit split, size_t index) {
  size_t grain = WPL_CHUNK_GRAIN;
  while (grain < MAX_GRAIN && n_elements / (2 * grain) >= n_chunks * GRAINS_IN_A_CHUNK)
    grain *= 2;
  if (index == n_chunks)
    return n_elements;

  /* Every chunk gets one grain, and the rest are shared out. */
  const size_t n_spare = (n_elements - 1) / grain + 1 - n_chunks;
  if (split != WPL_SPLIT_TAPERED || n_chunks == 1)
    return grain * (index + n_spare / n_chunks * index + n_spare % n_chunks * index / n_chunks);
  const double ratio = fmax(MIN_RATIO, pow(MAX_TAPER, -1 / (double)(n_chunks - 1)));
  const double share = (1 - pow(ratio, (double)index)) / (1 - pow(ratio, (double)n_chunks));
  return grain * (index + (size_t)(share * (double)n_spare));
}
