/* What a person asks to have run. */
#pragma once

#include "model/base.h"

#define WPL_DEFAULT_TIMEOUT_S 60.0
#define WPL_MAX_REPEAT 100000

typedef enum {
  WPL_MODE_UNKNOWN = WPL_UNKNOWN,
  WPL_MODE_PAGEABLE,
  WPL_MODE_PINNED,
  WPL_MODE_MAPPED,
  WPL_N_MODES,
} WplMode;

extern const char *const wpl_mode_names[];

typedef struct {
  const char *title;
  const char *on_gpu; /* one sentence on what the mode means there */
  const char *on_cpu;
} WplModeInfo;

extern const WplModeInfo wpl_modes[WPL_N_MODES];

typedef enum {
  WPL_VARIANT_UNKNOWN = WPL_UNKNOWN,
  WPL_VARIANT_SIMPLE,
  WPL_VARIANT_TUNED,
} WplVariant;

extern const char *const wpl_variant_names[];

/* What is NULL or unknown takes the sample's default. Strings are owned. */
typedef struct {
  char *sample;
  char *device; /* as --device takes it */
  WplMode mode;
  int64_t size;  /* elements per vector */
  int64_t block; /* threads per block */
  WplVariant variant;
  int64_t repeat;
  int64_t seed;
  double timeout_s;
} WplRequest;

void wpl_request_init(WplRequest *request);
void wpl_request_clear(WplRequest *request);

/* Replaces what `to` holds. */
void wpl_request_copy(WplRequest *to, const WplRequest *from);

/* A copy on the heap, for lists of requests. */
WplRequest *wpl_request_dup(const WplRequest *request);
void wpl_request_free(void *request);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WplRequest, wpl_request_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WplRequest, wpl_request_free)
