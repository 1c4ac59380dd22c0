/* What must hold for any measured run, on any back end. */
#pragma once

#include "samples/samples.h"
#include "tests/synthetic.h"

/* A request with one repetition. The caller frees it. */
WplRequest *request_for(const char *sample, WplMode mode, int64_t size, WplVariant variant);

/* Calls `check` for every sample, mode and kernel at each size that the sample can take. */
void for_every_request(const int64_t *sizes, size_t n_sizes,
                       void (*check)(const WplRequest *request, void *data), void *data);

/* Sets options such as "mode=pinned streams=4 work=auto". */
void request_set(WplRequest *request, const char *options);

/* add-float of `size` with those options. The caller frees it. */
WplRequest *request_with(int64_t size, const char *options);

/* Calls `check` for each sample that has chunks, with each kernel, in many ways that between them
 * turn every knob but the timer. */
void for_every_way(int64_t size, void (*check)(const WplRequest *request, void *data), void *data);

/* It passed, every element was checked, it has its plan's steps, and its times obey cause and
 * effect. */
void assert_sound_run(const WplRun *run, const WplRequest *request);
