/* A plan is plain data: buffers, and the steps that work on them. Samples build plans and back
 * ends carry them out. */
#pragma once

#include "model/request.h"
#include "model/spans.h"

#define WPL_MAX_BUFFERS 8
#define WPL_MAX_KERNEL_BUFFERS 3

typedef enum {
  WPL_MEMORY_PAGEABLE,
  WPL_MEMORY_PINNED,
  WPL_MEMORY_MAPPED,
  WPL_MEMORY_DEVICE,
} WplMemory;

typedef struct {
  const char *name;
  WplMemory memory;
  size_t size_bytes;
  bool is_input;  /* the sample fills it; every other buffer is poisoned */
  bool is_output; /* it is checked */
} WplBuffer;

typedef enum {
  WPL_STEP_COPY,
  WPL_STEP_LAUNCH,
  WPL_STEP_WAIT,  /* the host waits for the stream */
  WPL_STEP_CLEAR, /* the host zeroes one of its buffers */
} WplStepKind;

/* Buffers are named by their position in the plan. */
typedef struct {
  const char *kernel; /* a name from gpu/kernels/table.h */
  size_t n_blocks;
  uint32_t block_threads;
  size_t buffers[WPL_MAX_KERNEL_BUFFERS]; /* its inputs, then its output; the count follows them */
  size_t n_buffers;
  size_t n_elements;
} WplLaunch;

typedef struct {
  WplStepKind kind;
  const char *name;
  size_t to;            /* of a copy or a clear */
  size_t from;          /* of a copy */
  size_t size_bytes;    /* copied, cleared, or read plus written by a kernel */
  size_t written_bytes; /* by a kernel */
  WplLaunch launch;
} WplStep;

typedef struct {
  WplMode mode;
  size_t n_elements;
  size_t element_bytes;
  WplBuffer buffers[WPL_MAX_BUFFERS];
  size_t n_buffers;
  GArray *steps; /* of WplStep */
} WplPlan;

/* Every buffer of the plan is a vector of `n_elements`. */
WplPlan *wpl_plan_new(WplMode mode, size_t n_elements, size_t element_bytes);
void wpl_plan_free(WplPlan *plan);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WplPlan, wpl_plan_free)

/* These give the new buffer's position. Names are static. Host buffers are of the plan's mode. */
size_t wpl_plan_add_input(WplPlan *plan, const char *name);
size_t wpl_plan_add_output(WplPlan *plan, const char *name);
size_t wpl_plan_add_device_buffer(WplPlan *plan, const char *name);

void wpl_plan_copy(WplPlan *plan, size_t to, size_t from);
void wpl_plan_launch(WplPlan *plan, const WplLaunch *launch);
void wpl_plan_wait(WplPlan *plan);
void wpl_plan_clear(WplPlan *plan, size_t buffer);

static inline const WplStep *wpl_plan_step(const WplPlan *plan, size_t index) {
  return &g_array_index(plan->steps, WplStep, index);
}

/* The position of the buffer that is checked. */
size_t wpl_plan_output(const WplPlan *plan);

/* The kind of span that a step is drawn as. */
WplSpanKind wpl_plan_span_kind(const WplPlan *plan, const WplStep *step);

/* Fails with WPL_CAUSE_TOO_BIG if a launch has more blocks than a grid holds. */
bool wpl_plan_check_grids(const WplPlan *plan, GError **error);

/* Whether the host can queue every step without blocking, so that the device may be held back
 * until it has. */
bool wpl_plan_can_be_gated(const WplPlan *plan);
