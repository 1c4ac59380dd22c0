/* The hardware's own timestamps of copies and kernels, from CUPTI. */
#pragma once

#include "gpu/cuda-error.h"

/* On the host's clock. */
typedef struct {
  int64_t start_ns;
  int64_t end_ns;
  uint32_t stream_id;
  bool is_kernel;
} WplActivity;

/* Fails with WPL_CAUSE_UNSUPPORTED and what to install. The rest need it to have worked. */
bool wpl_cupti_load(GError **error);

/* Nothing is recorded, and nothing slowed, but between these two. */
bool wpl_cupti_begin(GError **error);

/* Gives an array of WplActivity, by start. The device is idle. */
GArray *wpl_cupti_end(GError **error);

/* For any stream but the default one. */
bool wpl_cupti_stream_id(cudaStream_t stream, uint32_t *id, GError **error);
