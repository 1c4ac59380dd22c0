/* A token piece of work that moves a stream to the engine of its next step. An event fires on the
 * engine that the stream last used, so without this a step's time would include the hand-over,
 * and the wait for that engine to be free. */
#pragma once

#include "gpu/cuda-error.h"
#include "model/spans.h"

typedef struct {
  char *on_host;
  char *on_device;
} WplPrimer;

/* Does nothing the second time. wpl_primer_clear() follows it even when it fails. */
bool wpl_primer_prepare(WplPrimer *primer, const WplDevice *device, GError **error);
bool wpl_primer_clear(WplPrimer *primer, GError **error);

/* For a kernel, or a copy of `size_bytes` to or from the device. */
bool wpl_primer_issue(const WplPrimer *primer, WplSpanKind kind, size_t size_bytes,
                      cudaStream_t stream, GError **error);
