/* A plan with the stream, pointers and kernels that it needs, ready to be issued step by step. */
#pragma once

#include "gpu/cuda-error.h"
#include "plan/plan.h"

typedef struct {
  const WplPlan *plan;
  cudaStream_t stream;
  void *const *buffers;
  void *on_device[WPL_MAX_BUFFERS]; /* as CUDA is given them; differs for mapped memory */
  const void **kernels;             /* by step */
} WplBoundPlan;

/* wpl_bound_plan_clear() follows it even when it fails. */
bool wpl_bound_plan_init(WplBoundPlan *bound, const WplPlan *plan, void *const *buffers,
                         const WplDevice *device, GError **error);
bool wpl_bound_plan_clear(WplBoundPlan *bound, GError **error);

/* Makes the one call that a step consists of. */
bool wpl_bound_plan_issue(const WplBoundPlan *bound, size_t step, GError **error);

/* The name of that call. */
const char *wpl_step_call_name(const WplStep *step);
