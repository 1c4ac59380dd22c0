/* What the samples with one kernel over their vectors have in common. */
#pragma once

#include "plan/sample.h"

typedef struct {
  const char *host;
  const char *staging;
  const char *device;
} WplVectorNames;

typedef struct {
  const char *kernel;
  const WplVectorNames *vectors; /* the inputs, then the output */
  size_t n_vectors;
  int64_t block_threads;
  int64_t elements_per_thread;
} WplElementwise;

/* Copy in, launch, copy out, wait: in the request's chunks, on its streams, by its route. */
void wpl_plan_elementwise(WplPlan *plan, const WplRequest *request, const WplElementwise *shape);

/* The same for c = a + b. */
void wpl_plan_add(WplPlan *plan, const WplRequest *request, const char *kernel,
                  int64_t block_threads, int64_t elements_per_thread);

/* Random bits that depend only on the arguments, by SplitMix64's finalizer. */
static inline uint64_t wpl_random_bits(int64_t seed, size_t input, size_t index) {
  uint64_t bits = (uint64_t)seed * UINT64_C(0xD1342543DE82EF95) +
                  (2 * (uint64_t)index + input + 1) * UINT64_C(0x9E3779B97F4A7C15);
  bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
  bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
  return bits ^ bits >> 31;
}
