/* A back end carries plans out on one device and says when each step ran. */
#pragma once

#include "model/device.h"
#include "plan/plan.h"

#include <stdlib.h>

/* Times count from the first call of the repetition, on the host's clock. */
typedef struct {
  const char *call; /* what the host called; NULL if the step took no call */
  int64_t call_start_ns;
  int64_t call_ns;
  int64_t start_ns; /* of the work itself, for a copy or a launch */
  int64_t duration_ns;
} WplStepTime;

/* One instrumented pass over a plan. */
typedef struct {
  WplStepTime *steps; /* the caller's, one for each step */
  bool gated;
  int64_t hold_ns;
  int64_t anchor_error_ns;
} WplRepetition;

typedef struct WplBackend WplBackend;

typedef struct {
  const char *timer;

  /* Makes the device ready, the first time. Sets `context_ns` only if that made a context. */
  bool (*open)(WplBackend *self, int64_t *context_ns, GError **error);

  /* WPL_UNKNOWN if the device has no memory but the host's. */
  bool (*free_memory)(WplBackend *self, int64_t *free_bytes, GError **error);

  /* Memory aligned to at least 256 bytes. */
  bool (*allocate)(WplBackend *self, WplMemory memory, size_t size_bytes, void **block,
                   GError **error);
  bool (*release)(WplBackend *self, WplMemory memory, void *block, GError **error);

  /* Untimed access to device memory; both have finished when they return. */
  bool (*set_bytes)(WplBackend *self, void *to, uint8_t value, size_t size_bytes, GError **error);
  bool (*read_bytes)(WplBackend *self, void *to, const void *from, size_t size_bytes,
                     GError **error);

  /* Binds a plan to its buffers, which outlive the binding, and measures the timer's floor.
   * unload() follows it even when it fails. */
  bool (*load)(WplBackend *self, const WplPlan *plan, void *const *buffers, int64_t *floor_ns,
               GError **error);
  bool (*unload)(WplBackend *self, GError **error);

  /* One pass with no instruments but the host's clock around it. */
  bool (*time_total)(WplBackend *self, int64_t *total_ns, GError **error);

  /* One pass with every step timed. */
  bool (*time_steps)(WplBackend *self, WplRepetition *repetition, GError **error);

  void (*destroy)(WplBackend *self);
} WplBackendClass;

struct WplBackend {
  const WplBackendClass *class;
  WplDevice device;
  bool can_map_host_memory;
};

void wpl_backend_free(void *backend);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WplBackend, wpl_backend_free)

/* Ordinary host memory, for any back end. Release it with free(). */
bool wpl_allocate_pageable(size_t size_bytes, void **block, GError **error);
