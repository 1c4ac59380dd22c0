/* The least that a CUPTI client can do with the recorder's records: count them. */
#include "gpu/recorder/library.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#define BUFFER_BYTES ((size_t)1 << 20)

__attribute__((visibility("default"))) int InitializeInjection(void);

static WplCupti cupti;
static atomic_size_t n_records;

static void give_buffer(uint8_t **buffer, size_t *size_bytes, size_t *max_records) {
  *buffer = malloc(BUFFER_BYTES);
  *size_bytes = BUFFER_BYTES;
  *max_records = 0;
}

static void take_buffer(CUcontext context, uint32_t stream, uint8_t *buffer, size_t size_bytes,
                        size_t used_bytes) {
  CUpti_Activity *record = NULL;
  size_t count = 0;
  while (cupti.cuptiActivityGetNextRecord(buffer, used_bytes, &record) == CUPTI_SUCCESS)
    count++;
  n_records += count;
  free(buffer);
}

static void print_count(void) {
  cupti.cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
  printf("%zu\n", n_records);
}

int InitializeInjection(void) {
  static const CUpti_ActivityKind kinds[] = WPL_RECORDED_KINDS;
  if (!wpl_cupti_find(&cupti) || cupti.cuptiActivityRegisterCallbacks(give_buffer, take_buffer))
    abort();
  for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
    if (cupti.cuptiActivityEnable(kinds[i]))
      abort();
  atexit(print_count);
  return 1;
}
