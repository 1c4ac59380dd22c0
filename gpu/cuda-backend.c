#include "gpu/cuda-backend.h"

#include "gpu/event-timer.h"

typedef struct {
  WplBackend parent;
  bool shares_host_memory;
  bool has_context;
  WplGate gate;
  WplBoundPlan bound;
  WplEventTimer timer;
} CudaBackend;

static bool cuda_open(WplBackend *backend, int64_t *context_ns, GError **error) {
  CudaBackend *self = (CudaBackend *)backend;
  const int64_t start_ns = wpl_now_ns();
  if (!WPL_CUDA(error, cudaSetDevice, (int)backend->device.index))
    return false;
  if (self->has_context)
    return true;

  /* Before CUDA 12, choosing a device did not make its context; freeing nothing always does. */
  if (!WPL_CUDA(error, cudaFree, NULL) ||
      (backend->can_map_host_memory && !wpl_gate_init(&self->gate, &backend->device, error)))
    return false;
  self->has_context = true;
  *context_ns = wpl_now_ns() - start_ns;
  return true;
}

static bool cuda_free_memory(WplBackend *backend, int64_t *free_bytes, GError **error) {
  size_t unused_bytes = 0;
  size_t total_bytes = 0;
  if (!WPL_CUDA(error, cudaMemGetInfo, &unused_bytes, &total_bytes))
    return false;
  *free_bytes = ((CudaBackend *)backend)->shares_host_memory ? WPL_UNKNOWN : (int64_t)unused_bytes;
  return true;
}

static bool cuda_allocate(WplBackend *backend, WplMemory memory, size_t size_bytes, void **block,
                          GError **error) {
  if (memory == WPL_MEMORY_PAGEABLE)
    return wpl_allocate_pageable(size_bytes, block, error);
  if (memory == WPL_MEMORY_DEVICE)
    return WPL_CUDA(error, cudaMalloc, block, size_bytes);
  return WPL_CUDA(error, cudaHostAlloc, block, size_bytes,
                  memory == WPL_MEMORY_MAPPED ? cudaHostAllocMapped : cudaHostAllocDefault);
}

static bool cuda_release(WplBackend *backend, WplMemory memory, void *block, GError **error) {
  if (memory == WPL_MEMORY_DEVICE)
    return WPL_CUDA(error, cudaFree, block);
  if (memory != WPL_MEMORY_PAGEABLE)
    return WPL_CUDA(error, cudaFreeHost, block);
  free(block);
  return true;
}

static bool cuda_set_bytes(WplBackend *backend, void *to, uint8_t value, size_t size_bytes,
                           GError **error) {
  /* cudaMemset returns early, and the plan's stream would not wait for it. */
  return WPL_CUDA(error, cudaMemset, to, value, size_bytes) &&
         WPL_CUDA(error, cudaStreamSynchronize, NULL);
}

static bool cuda_read_bytes(WplBackend *backend, void *to, const void *from, size_t size_bytes,
                            GError **error) {
  return WPL_CUDA(error, cudaMemcpy, to, from, size_bytes, cudaMemcpyDeviceToHost);
}

static bool cuda_load(WplBackend *backend, const WplPlan *plan, void *const *buffers,
                      int64_t *floor_ns, GError **error) {
  CudaBackend *self = (CudaBackend *)backend;
  return wpl_bound_plan_init(&self->bound, plan, buffers, &backend->device, error) &&
         wpl_event_timer_init(&self->timer, &self->bound, &self->gate, error) &&
         wpl_event_timer_floor(&self->timer, floor_ns, error);
}

static bool cuda_unload(WplBackend *backend, GError **error) {
  CudaBackend *self = (CudaBackend *)backend;
  const bool ok = wpl_bound_plan_clear(&self->bound, error);
  return wpl_event_timer_clear(&self->timer, ok ? error : NULL) && ok;
}

static bool cuda_time_total(WplBackend *backend, int64_t *total_ns, GError **error) {
  const WplBoundPlan *bound = &((CudaBackend *)backend)->bound;
  const int64_t start_ns = wpl_now_ns();
  for (size_t i = 0; i < bound->plan->steps->len; i++)
    if (!wpl_bound_plan_issue(bound, i, error))
      return false;
  *total_ns = wpl_now_ns() - start_ns;
  return true;
}

static bool cuda_time_steps(WplBackend *backend, WplRepetition *repetition, GError **error) {
  return wpl_event_timer_run(&((CudaBackend *)backend)->timer, repetition, error);
}

static void cuda_destroy(WplBackend *backend) {
  g_autoptr(GError) error = NULL;
  if (!wpl_gate_clear(&((CudaBackend *)backend)->gate, &error))
    g_debug("%s", error->message); /* expected once a fault has killed the context */
  wpl_device_clear(&backend->device);
  g_free(backend);
}

WplBackend *wpl_cuda_backend_new(bool shares_host_memory) {
  static const WplBackendClass class = {
      .timer = "events",
      .open = cuda_open,
      .free_memory = cuda_free_memory,
      .allocate = cuda_allocate,
      .release = cuda_release,
      .set_bytes = cuda_set_bytes,
      .read_bytes = cuda_read_bytes,
      .load = cuda_load,
      .unload = cuda_unload,
      .time_total = cuda_time_total,
      .time_steps = cuda_time_steps,
      .destroy = cuda_destroy,
  };
  CudaBackend *self = g_new0(CudaBackend, 1);
  self->parent.class = &class;
  self->shares_host_memory = shares_host_memory;
  wpl_device_init(&self->parent.device);
  return &self->parent;
}
