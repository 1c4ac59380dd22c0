#include "engine/buffers.h"

#include "engine/parallel.h"
#include "model/units.h"

#include <string.h>

/* The driver needs some device memory of its own to launch anything. */
#define DEVICE_RESERVE_BYTES (32 * WPL_MIB)

static bool refuse(const WplPlan *plan, const char *where, double needed_bytes, size_t n_buffers,
                   int64_t free_bytes, GError **error) {
  const int64_t room_bytes = free_bytes / (int64_t)n_buffers - (int64_t)(2 * WPL_GUARD_BYTES);
  return wpl_fail(error, WPL_CAUSE_TOO_BIG,
                  "%s elements do not fit: the run needs %s of %s memory, and %s is free. That is "
                  "room for %s elements.",
                  wpl_format_count((int64_t)plan->n_elements).text,
                  wpl_format_bytes(needed_bytes).text, where,
                  wpl_format_bytes((double)free_bytes).text,
                  wpl_format_count(MAX(0, room_bytes) / (int64_t)plan->element_bytes).text);
}

bool wpl_buffers_fit(const WplPlan *plan, int64_t host_free_bytes, int64_t device_free_bytes,
                     GError **error) {
  /* A double, because the size of an absurd request does not fit an integer. */
  const double each_bytes =
      (double)plan->n_elements * (double)plan->element_bytes + (double)(2 * WPL_GUARD_BYTES);
  size_t n_device = 0;
  for (size_t i = 0; i < plan->n_buffers && device_free_bytes != WPL_UNKNOWN; i++)
    n_device += plan->buffers[i].memory == WPL_MEMORY_DEVICE;
  const size_t n_host = plan->n_buffers - n_device;
  const int64_t usable_bytes = MAX(0, device_free_bytes - DEVICE_RESERVE_BYTES);

  /* Name the tighter of the two, so that the size on offer really fits. */
  const bool device_is_tighter = n_device > 0 && (double)usable_bytes * (double)n_host <=
                                                     (double)host_free_bytes * (double)n_device;
  const size_t n_buffers = device_is_tighter ? n_device : n_host;
  const int64_t free_bytes = device_is_tighter ? usable_bytes : host_free_bytes;
  const double needed_bytes = each_bytes * (double)n_buffers;
  if (n_buffers > 0 && needed_bytes > (double)free_bytes)
    return refuse(plan, device_is_tighter ? "device" : "host", needed_bytes, n_buffers, free_bytes,
                  error);
  return true;
}

/* Differs for each buffer, and as a float is neither zero nor NaN, so that an overrunning copy
 * or sum never writes back the bytes that were there. */
static uint8_t guard_byte(size_t buffer) {
  return (uint8_t)(0x41 + buffer);
}

uint8_t wpl_poison_byte(WplElement element) {
  return element == WPL_ELEMENT_CHAR ? 'X' : 0xFF;
}

typedef struct {
  uint8_t *bytes;
  uint8_t value;
} SetJob;

static void set_slice(void *data, size_t first, size_t count) {
  const SetJob *job = data;
  memset(job->bytes + first, job->value, count);
}

static bool set_bytes(const WplBuffers *buffers, size_t index, void *to, uint8_t value,
                      size_t size_bytes, GError **error) {
  if (buffers->plan->buffers[index].memory == WPL_MEMORY_DEVICE)
    return buffers->backend->class->set_bytes(buffers->backend, to, value, size_bytes, error);
  wpl_parallel_for(size_bytes, set_slice, &(SetJob){to, value});
  return true;
}

static uint8_t *guard(const WplBuffers *buffers, size_t index, bool behind) {
  uint8_t *data = buffers->data[index];
  return behind ? data + buffers->plan->buffers[index].size_bytes : data - WPL_GUARD_BYTES;
}

bool wpl_buffers_allocate(WplBuffers *buffers, GError **error) {
  for (size_t i = 0; i < buffers->plan->n_buffers; i++) {
    const WplBuffer *buffer = &buffers->plan->buffers[i];
    void *block = NULL;
    if (!buffers->backend->class->allocate(buffers->backend, buffer->memory,
                                           buffer->size_bytes + 2 * WPL_GUARD_BYTES, &block, error))
      return false;
    buffers->data[i] = (uint8_t *)block + WPL_GUARD_BYTES;
    if (!set_bytes(buffers, i, guard(buffers, i, false), guard_byte(i), WPL_GUARD_BYTES, error) ||
        !set_bytes(buffers, i, guard(buffers, i, true), guard_byte(i), WPL_GUARD_BYTES, error))
      return false;
  }
  return true;
}

bool wpl_buffers_release(WplBuffers *buffers, GError **error) {
  bool ok = true;
  for (size_t i = 0; i < buffers->plan->n_buffers && buffers->data[i]; i++) {
    ok &= buffers->backend->class->release(buffers->backend, buffers->plan->buffers[i].memory,
                                           guard(buffers, i, false), ok ? error : NULL);
    buffers->data[i] = NULL;
  }
  return ok;
}

typedef struct {
  const WplBuffers *buffers;
  size_t input;
  uint8_t *values;
} FillJob;

static void fill_slice(void *data, size_t first, size_t count) {
  const FillJob *job = data;
  const WplSlice slice = {job->buffers->request, first, count,
                          job->values + first * job->buffers->plan->element_bytes};
  job->buffers->sample->fill(job->input, &slice);
}

bool wpl_buffers_reset(WplBuffers *buffers, bool first_time, GError **error) {
  const uint8_t poison = wpl_poison_byte(buffers->sample->element);
  size_t n_inputs = 0;
  for (size_t i = 0; i < buffers->plan->n_buffers; i++) {
    const WplBuffer *buffer = &buffers->plan->buffers[i];
    if (buffer->is_input) {
      FillJob job = {buffers, n_inputs++, buffers->data[i]};
      if (first_time || buffer->is_output)
        wpl_parallel_for(buffers->plan->n_elements, fill_slice, &job);
    } else if (!set_bytes(buffers, i, buffers->data[i], poison, buffer->size_bytes, error)) {
      return false;
    }
  }
  return true;
}

static bool count_damage(const WplBuffers *buffers, size_t index, bool behind, int64_t *n_damaged,
                         GError **error) {
  uint8_t copy[WPL_GUARD_BYTES];
  const uint8_t *bytes = guard(buffers, index, behind);
  if (buffers->plan->buffers[index].memory == WPL_MEMORY_DEVICE) {
    if (!buffers->backend->class->read_bytes(buffers->backend, copy, bytes, sizeof copy, error))
      return false;
    bytes = copy;
  }
  for (size_t i = 0; i < WPL_GUARD_BYTES; i++)
    *n_damaged += bytes[i] != guard_byte(index);
  return true;
}

bool wpl_buffers_check_guards(const WplBuffers *buffers, int64_t *n_damaged, char **message,
                              GError **error) {
  *n_damaged = 0;
  for (size_t i = 0; i < 2 * buffers->plan->n_buffers; i++) {
    const bool behind = i % 2 == 0;
    int64_t here = 0;
    if (!count_damage(buffers, i / 2, behind, &here, error))
      return false;
    if (here > 0 && *n_damaged == 0)
      *message = g_strdup_printf("Something wrote %s of %s: %s changed.",
                                 behind ? "past the end" : "before the start",
                                 buffers->plan->buffers[i / 2].name,
                                 wpl_format_plural(here, "guard byte", "guard bytes").text);
    *n_damaged += here;
  }
  return true;
}
