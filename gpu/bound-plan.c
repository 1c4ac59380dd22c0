#include "gpu/bound-plan.h"

#include "gpu/device-code.h"

#include <string.h>

bool wpl_bound_plan_init(WplBoundPlan *bound, const WplPlan *plan, void *const *buffers,
                         const WplDevice *device, GError **error) {
  *bound = (WplBoundPlan){
      .plan = plan, .buffers = buffers, .kernels = g_new0(const void *, plan->steps->len)};

  for (size_t i = 0; i < plan->n_buffers; i++) {
    bound->on_device[i] = buffers[i];
    if (plan->buffers[i].memory == WPL_MEMORY_MAPPED &&
        !WPL_CUDA(error, cudaHostGetDevicePointer, &bound->on_device[i], buffers[i], 0))
      return false;
  }
  for (size_t i = 0; i < plan->steps->len; i++) {
    const WplStep *step = wpl_plan_step(plan, i);
    if (step->kind != WPL_STEP_LAUNCH)
      continue;
    bound->kernels[i] = wpl_device_code_find(step->launch.kernel);
    if (!bound->kernels[i])
      return wpl_fail(error, WPL_CAUSE_BROKE, "There is no kernel “%s”.", step->launch.kernel);
    if (!wpl_cuda_load_kernel(bound->kernels[i], device, error))
      return false;
  }

  cudaStream_t stream = NULL;
  if (!WPL_CUDA(error, cudaStreamCreateWithFlags, &stream, cudaStreamNonBlocking))
    return false;
  bound->stream = stream;
  return true;
}

bool wpl_bound_plan_clear(WplBoundPlan *bound, GError **error) {
  bool ok = true;
  if (bound->stream) {
    /* After a failure, work may still be queued on buffers that are about to be freed. */
    ok = WPL_CUDA(error, cudaStreamSynchronize, bound->stream);
    ok &= WPL_CUDA(ok ? error : NULL, cudaStreamDestroy, bound->stream);
  }
  g_free(bound->kernels);
  *bound = (WplBoundPlan){0};
  return ok;
}

static bool issue_copy(const WplBoundPlan *bound, const WplStep *step, GError **error) {
  static const enum cudaMemcpyKind kinds[WPL_N_SPAN_KINDS] = {
      [WPL_SPAN_H2D] = cudaMemcpyHostToDevice,
      [WPL_SPAN_D2D] = cudaMemcpyDeviceToDevice,
      [WPL_SPAN_D2H] = cudaMemcpyDeviceToHost};
  /* A mapped pointer is both a host and a device address, so leave its direction to CUDA. */
  const enum cudaMemcpyKind kind = bound->plan->mode == WPL_MODE_MAPPED
                                       ? cudaMemcpyDefault
                                       : kinds[wpl_plan_span_kind(bound->plan, step)];
  return WPL_CUDA(error, cudaMemcpyAsync, bound->on_device[step->to], bound->on_device[step->from],
                  step->size_bytes, kind, bound->stream);
}

static bool issue_launch(const WplBoundPlan *bound, const WplLaunch *launch, const void *kernel,
                         GError **error) {
  const dim3 grid = {(unsigned)launch->n_blocks, 1, 1};
  const dim3 block = {launch->block_threads, 1, 1};
  void *pointers[WPL_MAX_KERNEL_BUFFERS];
  size_t n_elements = launch->n_elements;
  void *arguments[WPL_MAX_KERNEL_BUFFERS + 1];

  for (size_t i = 0; i < launch->n_buffers; i++) {
    pointers[i] = bound->on_device[launch->buffers[i]];
    arguments[i] = &pointers[i];
  }
  arguments[launch->n_buffers] = &n_elements;
  return WPL_CUDA(error, cudaLaunchKernel, kernel, grid, block, arguments, 0, bound->stream);
}

bool wpl_bound_plan_issue(const WplBoundPlan *bound, size_t index, GError **error) {
  const WplStep *step = wpl_plan_step(bound->plan, index);
  switch (step->kind) {
  case WPL_STEP_COPY:
    return issue_copy(bound, step, error);
  case WPL_STEP_LAUNCH:
    return issue_launch(bound, &step->launch, bound->kernels[index], error);
  case WPL_STEP_WAIT:
    return WPL_CUDA(error, cudaStreamSynchronize, bound->stream);
  case WPL_STEP_CLEAR:
    memset(bound->buffers[step->to], 0, step->size_bytes);
    break;
  }
  return true;
}

const char *wpl_step_call_name(const WplStep *step) {
  static const char *const names[] = {[WPL_STEP_COPY] = "cudaMemcpyAsync",
                                      [WPL_STEP_LAUNCH] = "cudaLaunchKernel",
                                      [WPL_STEP_WAIT] = "cudaStreamSynchronize",
                                      [WPL_STEP_CLEAR] = "memset"};
  return names[step->kind];
}
