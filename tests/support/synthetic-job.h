/* A made-up training loop, written as PyTorch's profiler would. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Each step loads a batch, and then launches a multiply, an activation of 100 µs and, with
 * `all_reduce_us`, a collective. The host stays at most 500 µs ahead of the GPU, unless it
 * `runs_ahead`. */
typedef struct {
  int n_steps;
  int64_t loader_us;
  int64_t multiply_us;
  int64_t all_reduce_us;
  int64_t warm_up_us; /* that the first step's loading takes besides */
  int64_t jitter_us;  /* that every other multiply takes besides */
  bool reads_loss;    /* with .item(), and then spends 300 µs on it */
  int rank;           /* from 1; with 0 the file states none */
  int n_more_layers;  /* each with a multiply and an activation of its own */
  bool runs_ahead;
  bool numbers_calls; /* as emit_nvtx() does */
} SyntheticJob;

void synthetic_job_write(const SyntheticJob *job, const char *path);
