/* A run as a standalone CUDA program that checks its own result: the kernel's real source, and
 * host code made from the plan. */
#pragma once

#include "code/replay.h"

#define WPL_NO_LINE SIZE_MAX

/* Lines count from 0. A range ends before its second number. */
typedef struct {
  WplReplay *replay;
  GPtrArray *lines; /* of strings, with no line ends */
  size_t *line_of_step;
  size_t kernel_lines[2];
  size_t step_lines[2]; /* the part that is timed */
  size_t faulty_line;   /* WPL_NO_LINE but in a mistake */
} WplListing;

/* Fails as wpl_replay_new() does. */
WplListing *wpl_listing_new(WplRun *run, GError **error);
void wpl_listing_free(WplListing *listing);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WplListing, wpl_listing_free)

/* The caller frees it. */
char *wpl_listing_text(const WplListing *listing);

static inline const char *wpl_listing_line(const WplListing *listing, size_t line) {
  return g_ptr_array_index(listing->lines, line);
}

/* Of size_t, at most `room`, with WPL_NO_LINE where some are left out: the kernel, a faulty line
 * and the timed steps. But for a faulty line the kernel is whole or absent, and every brace has its
 * partner. */
GArray *wpl_listing_excerpt(const WplListing *listing, size_t room);

/* WPL_NO_LINE for WPL_NO_SPAN. */
size_t wpl_listing_line_of_span(const WplListing *listing, size_t span);

/* The first of a line's spans after `after`, going round, or WPL_NO_SPAN. The kernel's own lines
 * stand for its launches. `after` may be WPL_NO_SPAN. */
size_t wpl_listing_span_of_line(const WplListing *listing, size_t line, size_t after);
