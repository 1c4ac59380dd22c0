#include "plan/plan.h"

#include "model/units.h"

/* Far fewer than fill the driver's launch queue, counting two events for each. */
#define MAX_GATED_STEPS 128

WplPlan *wpl_plan_new(WplMode mode, size_t n_elements, size_t element_bytes) {
  WplPlan *plan = g_new0(WplPlan, 1);
  plan->mode = mode;
  plan->n_elements = n_elements;
  plan->element_bytes = element_bytes;
  plan->steps = g_array_new(FALSE, FALSE, sizeof(WplStep));
  return plan;
}

void wpl_plan_free(WplPlan *plan) {
  g_array_unref(plan->steps);
  g_free(plan);
}

static size_t add_buffer(WplPlan *plan, WplBuffer buffer) {
  g_assert(plan->n_buffers < WPL_MAX_BUFFERS);
  buffer.size_bytes = plan->n_elements * plan->element_bytes;
  plan->buffers[plan->n_buffers] = buffer;
  return plan->n_buffers++;
}

static WplMemory host_memory(const WplPlan *plan) {
  static const WplMemory memories[WPL_N_MODES] = {[WPL_MODE_PAGEABLE] = WPL_MEMORY_PAGEABLE,
                                                  [WPL_MODE_PINNED] = WPL_MEMORY_PINNED,
                                                  [WPL_MODE_MAPPED] = WPL_MEMORY_MAPPED};
  return memories[plan->mode];
}

size_t wpl_plan_add_input(WplPlan *plan, const char *name) {
  return add_buffer(plan, (WplBuffer){name, host_memory(plan), .is_input = true});
}

size_t wpl_plan_add_output(WplPlan *plan, const char *name) {
  return add_buffer(plan, (WplBuffer){name, host_memory(plan), .is_output = true});
}

size_t wpl_plan_add_device_buffer(WplPlan *plan, const char *name) {
  return add_buffer(plan, (WplBuffer){.name = name, .memory = WPL_MEMORY_DEVICE});
}

static void add_step(WplPlan *plan, WplStep step) {
  g_array_append_val(plan->steps, step);
}

void wpl_plan_copy(WplPlan *plan, size_t to, size_t from) {
  /* A copy goes by the name of its end on the host, which is the name people know. */
  const size_t named = plan->buffers[from].memory == WPL_MEMORY_DEVICE ? to : from;
  add_step(plan, (WplStep){WPL_STEP_COPY, plan->buffers[named].name, .to = to, .from = from,
                           .size_bytes = plan->buffers[from].size_bytes});
}

void wpl_plan_launch(WplPlan *plan, const WplLaunch *launch) {
  add_step(plan,
           (WplStep){WPL_STEP_LAUNCH, launch->kernel, .launch = *launch,
                     .size_bytes = launch->n_buffers * launch->n_elements * plan->element_bytes,
                     .written_bytes = launch->n_elements * plan->element_bytes});
}

void wpl_plan_wait(WplPlan *plan) {
  add_step(plan, (WplStep){.kind = WPL_STEP_WAIT, .name = "wait"});
}

void wpl_plan_clear(WplPlan *plan, size_t buffer) {
  add_step(plan, (WplStep){WPL_STEP_CLEAR, "clear", .to = buffer,
                           .size_bytes = plan->buffers[buffer].size_bytes});
}

size_t wpl_plan_output(const WplPlan *plan) {
  for (size_t i = 0; i < plan->n_buffers; i++)
    if (plan->buffers[i].is_output)
      return i;
  g_assert_not_reached();
}

WplSpanKind wpl_plan_span_kind(const WplPlan *plan, const WplStep *step) {
  if (step->kind == WPL_STEP_LAUNCH)
    return WPL_SPAN_KERNEL;
  if (step->kind != WPL_STEP_COPY)
    return WPL_SPAN_HOST;
  if (plan->buffers[step->from].memory != WPL_MEMORY_DEVICE)
    return WPL_SPAN_H2D;
  return plan->buffers[step->to].memory == WPL_MEMORY_DEVICE ? WPL_SPAN_D2D : WPL_SPAN_D2H;
}

bool wpl_plan_check_grids(const WplPlan *plan, GError **error) {
  for (size_t i = 0; i < plan->steps->len; i++) {
    const WplLaunch *launch = &wpl_plan_step(plan, i)->launch;
    if (launch->n_blocks > INT32_MAX)
      return wpl_fail(error, WPL_CAUSE_TOO_BIG,
                      "%s elements in blocks of %s need %s blocks, and a grid holds at most %s. "
                      "Use larger blocks.",
                      wpl_format_count((int64_t)launch->n_elements).text,
                      wpl_format_count(launch->block_threads).text,
                      wpl_format_count((int64_t)launch->n_blocks).text,
                      wpl_format_count(INT32_MAX).text);
  }
  return true;
}

bool wpl_plan_can_be_gated(const WplPlan *plan) {
  for (size_t i = 0; i + 1 < plan->steps->len; i++) {
    const WplStep *step = wpl_plan_step(plan, i);
    if (step->kind == WPL_STEP_WAIT || step->kind == WPL_STEP_CLEAR)
      return false;
    if (step->kind == WPL_STEP_COPY && (plan->buffers[step->to].memory == WPL_MEMORY_PAGEABLE ||
                                        plan->buffers[step->from].memory == WPL_MEMORY_PAGEABLE))
      return false;
  }
  return plan->steps->len <= MAX_GATED_STEPS &&
         wpl_plan_step(plan, plan->steps->len - 1)->kind == WPL_STEP_WAIT;
}
