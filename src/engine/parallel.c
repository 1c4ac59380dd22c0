#include "engine/parallel.h"

#include "plan/team.h"

#include <stdatomic.h>

#define MAX_THREADS 32

/* Less than this is done sooner than a thread is started. */
#define SLICES_PER_THREAD 16

/* Threads take this many slices at once, so that they seldom fault on the same page table. */
#define SLICES_PER_CLAIM 8

typedef struct {
  size_t count;
  WplSliceFunc func;
  void *data;
  atomic_size_t next;
} Job;

static void *work(void *data) {
  Job *job = data;
  const size_t claim = (size_t)SLICES_PER_CLAIM * WPL_SLICE_ELEMENTS;
  for (size_t first; (first = atomic_fetch_add(&job->next, claim)) < job->count;) {
    const size_t end = MIN(first + claim, job->count);
    for (; first < end; first += WPL_SLICE_ELEMENTS)
      job->func(job->data, first, MIN(WPL_SLICE_ELEMENTS, end - first));
  }
  return NULL;
}

void wpl_parallel_for(size_t count, WplSliceFunc func, void *data) {
  Job job = {.count = count, .func = func, .data = data};
  GThread *helpers[MAX_THREADS] = {NULL};
  const size_t n_cores = MIN(wpl_usable_cores(), MAX_THREADS);
  const size_t n_threads = MIN(n_cores, count / WPL_SLICE_ELEMENTS / SLICES_PER_THREAD);

  /* If a thread cannot be had, the others take its share. */
  for (size_t i = 1; i < n_threads; i++)
    helpers[i] = g_thread_try_new("slices", work, &job, NULL);
  work(&job);
  for (size_t i = 1; i < n_threads; i++)
    if (helpers[i])
      g_thread_join(helpers[i]);
}
