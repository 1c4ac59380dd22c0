#include "client/batch.h"

#include "samples/samples.h"

GPtrArray *wpl_batch_new(void) {
  return g_ptr_array_new_with_free_func(wpl_request_free);
}

bool wpl_batch_add(GPtrArray *batch, const WplSample *sample, const WplRequest *base,
                   const WplSize *size, GError **error) {
  g_autoptr(WplRequest) request = wpl_request_dup(base);
  if ((size &&
       !wpl_size_to_elements(*size, wpl_element_bytes(sample->element), &request->size, error)) ||
      !wpl_sample_complete_request(sample, request, error))
    return false;
  g_ptr_array_add(batch, g_steal_pointer(&request));
  return true;
}

bool wpl_batch_add_all(GPtrArray *batch, const WplRequest *base, const WplSize *size,
                       GError **error) {
  for (const WplSample *const *sample = wpl_samples; *sample; sample++) {
    for (WplMode mode = 0; mode < WPL_N_MODES; mode++) {
      if (base->mode != WPL_MODE_UNKNOWN && base->mode != mode)
        continue;
      g_autoptr(WplRequest) request = wpl_request_dup(base);
      request->mode = mode;
      wpl_sample_adapt_request(*sample, request);
      if (!wpl_batch_add(batch, *sample, request, size, error))
        return false;
    }
  }
  return true;
}

void wpl_batch_add_modes(GPtrArray *batch, const WplRequest *base) {
  for (WplMode mode = 0; mode < WPL_N_MODES; mode++) {
    WplRequest *request = wpl_request_dup(base);
    request->mode = mode;
    g_ptr_array_add(batch, request);
  }
}

char *wpl_runs_tally(const GPtrArray *runs) {
  size_t counts[WPL_N_STATUSES] = {0};
  for (size_t i = 0; i < runs->len; i++)
    counts[((const WplRun *)g_ptr_array_index(runs, i))->status]++;
  return g_strdup_printf("%zu passed, %zu failed, %zu skipped", counts[WPL_STATUS_PASS],
                         counts[WPL_STATUS_FAIL] + counts[WPL_STATUS_ERROR],
                         counts[WPL_STATUS_SKIP]);
}
