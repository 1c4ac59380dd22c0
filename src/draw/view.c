#include "draw/view.h"

#include <math.h>

/* The empty characters between two labels. */
#define LABEL_GAP 6

WplView wpl_view_of(int64_t end_ns) {
  const double extent_ns = MAX((double)end_ns * 1.02, WPL_MIN_VIEW_NS);
  return (WplView){0, extent_ns, extent_ns};
}

void wpl_view_fit(WplView *view) {
  view->start_ns = 0;
  view->length_ns = view->extent_ns;
}

bool wpl_view_is_zoomed(const WplView *view) {
  return view->length_ns < view->extent_ns * (1 - 1e-9);
}

void wpl_view_move_to(WplView *view, double start_ns) {
  view->start_ns = CLAMP(start_ns, 0, view->extent_ns - view->length_ns);
}

void wpl_view_zoom(WplView *view, double factor, double anchor) {
  const double anchor_ns = view->start_ns + anchor * view->length_ns;
  view->length_ns = CLAMP(view->length_ns / factor, WPL_MIN_VIEW_NS, view->extent_ns);
  wpl_view_move_to(view, anchor_ns - anchor * view->length_ns);
}

void wpl_view_reveal(WplView *view, int64_t from_ns, int64_t to_ns) {
  if ((double)to_ns > view->start_ns && (double)from_ns < view->start_ns + view->length_ns)
    return;
  const double shown_ns = MIN((double)(to_ns - from_ns), 0.8 * view->length_ns);
  wpl_view_move_to(view, (double)from_ns - (view->length_ns - shown_ns) / 2);
}

void wpl_view_frame(WplView *view, int64_t from_ns, int64_t to_ns) {
  view->length_ns = CLAMP(1.5 * (double)(to_ns - from_ns), WPL_MIN_VIEW_NS, view->extent_ns);
  wpl_view_move_to(view, ((double)from_ns + (double)to_ns - view->length_ns) / 2);
}

/* 1, 2, 5, 10 and so on, and from seconds up the steps of a clock. */
static int64_t next_step(int64_t step_ns) {
  static const int64_t seconds[] = {15,   30,   60,   120,   300,   600,  900,
                                    1800, 3600, 7200, 10800, 21600, 43200};
  if (step_ns >= 10 * WPL_NS_PER_S) {
    for (size_t i = 0; i < G_N_ELEMENTS(seconds); i++)
      if (seconds[i] * WPL_NS_PER_S > step_ns)
        return seconds[i] * WPL_NS_PER_S;
    return 2 * step_ns;
  }
  int64_t leading = step_ns;
  while (leading % 10 == 0)
    leading /= 10;
  return leading == 2 ? step_ns / 2 * 5 : 2 * step_ns;
}

/* The labels nearest the end are the longest, but a round one may be short, so try a few. */
static double longest_label(const WplTicks *ticks) {
  glong longest = 0;
  int64_t ns = (ticks->scale_ns / ticks->step_ns + 1) * ticks->step_ns;
  for (size_t i = 0; i < 4 && ns > 0; i++, ns -= ticks->step_ns) {
    const WplText label = wpl_format_instant(ns, ticks->step_ns, ticks->scale_ns);
    longest = MAX(longest, g_utf8_strlen(label.text, -1));
  }
  return (double)longest;
}

WplTicks wpl_view_ticks(const WplView *view, double width, double character_width) {
  WplTicks ticks = {.step_ns = 1, .scale_ns = (int64_t)(view->start_ns + view->length_ns)};
  for (; (double)ticks.step_ns < view->length_ns; ticks.step_ns = next_step(ticks.step_ns)) {
    const double characters = (double)ticks.step_ns / view->length_ns * width / character_width;
    if (characters > LABEL_GAP && characters >= longest_label(&ticks) + LABEL_GAP)
      break;
  }
  ticks.first_ns =
      ((int64_t)ceil(view->start_ns) + ticks.step_ns - 1) / ticks.step_ns * ticks.step_ns;
  return ticks;
}
