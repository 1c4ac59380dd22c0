/* The diagram's rows of blocks and threads. */
#include "draw/diagram-private.h"

#include "model/i18n.h"

#include <math.h>

/* In ems. Narrower blocks are drawn as one bar. */
#define MIN_BLOCK_WIDTH 0.6

static size_t n_busy_threads(const WplLaunch *launch) {
  return MIN((launch->n_elements - 1) / launch->elements_per_thread + 1,
             launch->n_blocks * launch->block_threads);
}

/* The last to have begun, or else the first. */
void wpl_diagram_choose_launch(WplDiagram *self) {
  for (size_t i = 0; i < self->walk->stops->len; i++) {
    const size_t index = g_array_index(self->walk->stops, size_t, i);
    const WplStep *step = wpl_plan_step(self->plan, index);
    if (step->kind == WPL_STEP_LAUNCH &&
        (!self->launch || wpl_walk_progress(self->walk, index, self->ns) > 0)) {
      self->launch = &step->launch;
      self->launch_step = index;
    }
  }
  /* A chunk's spare threads would lie over the next chunk. */
  if (self->launch && self->launch->n_elements == self->plan->n_elements)
    self->n_spare_threads =
        self->launch->n_blocks * self->launch->block_threads - n_busy_threads(self->launch);
}

static double thread_x(const WplDiagram *self, size_t thread) {
  const WplLaunch *launch = self->launch;
  const size_t n_busy = n_busy_threads(launch);
  const size_t first = launch->places[0].offset_bytes / self->plan->element_bytes;
  const double end_x = wpl_diagram_x(
      self, first + MIN(MIN(thread, n_busy) * launch->elements_per_thread, launch->n_elements));
  if (thread <= n_busy || self->n_spare_threads == 0)
    return end_x;
  return self->n_spare_cells > 0
             ? end_x + (double)(thread - n_busy) * self->width / (double)self->plan->n_elements
             : MIN(self->right, end_x + 12 * self->painter->em);
}

static void paint_span(const WplDiagram *self, size_t first, size_t end, double y, bool is_lit,
                       const char *text) {
  const WplPalette *palette = &self->painter->palette;
  const WplColor green = palette->bars[WPL_SPAN_KERNEL];
  const WplRect rect = {thread_x(self, first), y, thread_x(self, end) - thread_x(self, first),
                        self->row_height};
  wpl_diagram_box(self, rect, is_lit ? green : wpl_color_mix(palette->background, green, 0.22),
                  is_lit ? palette->bar_texts[WPL_SPAN_KERNEL] : palette->text, text);
}

static void paint_blocks(const WplDiagram *self, bool is_lit) {
  const WplLaunch *launch = self->launch;
  const size_t threads = launch->block_threads;
  const double each =
      (thread_x(self, n_busy_threads(launch)) - thread_x(self, 0)) / (double)launch->n_blocks;
  if (each < MIN_BLOCK_WIDTH * self->painter->em) {
    paint_span(self, 0, launch->n_blocks * threads, self->threads_y, is_lit,
               wpl_format_plural((int64_t)launch->n_blocks, "%s block", "%s blocks").text);
    return;
  }
  for (size_t i = 0; i < launch->n_blocks; i++)
    paint_span(self, i * threads, (i + 1) * threads, self->threads_y, is_lit,
               wpl_text_printf(each > 4.5 * self->painter->em ? _("block %zu") : "%zu", i).text);
}

static bool overruns(const WplDiagram *self) {
  return self->walk->listing->replay->run->check.guard_bytes_damaged > 0;
}

WplText wpl_diagram_spare_text(const WplDiagram *self) {
  return wpl_text_printf(overruns(self) ? _("%s too many") : _("%s idle"),
                         wpl_format_count((int64_t)self->n_spare_threads).text);
}

/* In the output's row, where no vector reaches. */
static void paint_overrun(const WplDiagram *self, double left, double right) {
  const WplPalette *palette = &self->painter->palette;
  const size_t output = self->launch->places[self->launch->n_places - 1].buffer;
  if (wpl_walk_progress(self->walk, self->launch_step, self->ns) >= 1)
    wpl_diagram_box(self, (WplRect){left, self->row_y[output], right - left, self->row_height},
                    palette->wrong, palette->background, _("overrun"));
}

static void paint_spare(const WplDiagram *self, double y) {
  const WplPalette *palette = &self->painter->palette;
  const size_t first = n_busy_threads(self->launch);
  for (size_t i = 0; i < MAX(self->n_spare_cells, 1); i++) {
    const size_t end = first + (self->n_spare_cells > 0 ? i + 1 : self->n_spare_threads);
    const WplText text = self->n_spare_cells > 0
                             ? wpl_text_printf("%zu", (first + i) % self->launch->block_threads)
                             : wpl_diagram_spare_text(self);
    const double x = thread_x(self, first + i);
    wpl_diagram_box(self, (WplRect){x, y, thread_x(self, end) - x, self->row_height},
                    palette->background, overruns(self) ? palette->wrong : palette->dim_text,
                    text.text);
  }
  const double left = thread_x(self, first);
  const double room = thread_x(self, first + self->n_spare_threads) - left;
  if (overruns(self)) {
    paint_overrun(self, left, left + room);
    return;
  }
  const double width = wpl_painter_set_text(self->painter, WPL_FACE_BODY, _("idle"), INFINITY);
  const bool has_row_below =
      self->row_y[self->launch->places[self->launch->n_places - 1].buffer] > y;
  if (self->n_spare_cells > 0 && has_row_below && width < room)
    wpl_painter_show_text(self->painter, palette->dim_text,
                          left + (room - width) / 2 + 0.4 * self->painter->em,
                          y + 1.45 * self->row_height);
}

void wpl_diagram_paint_threads(const WplDiagram *self) {
  const size_t n_busy = n_busy_threads(self->launch);
  const double progress = wpl_walk_progress(self->walk, self->launch_step, self->ns);
  const bool is_lit = progress > 0 && (progress < 1 || self->step == self->launch_step);
  const double y = self->threads_y + self->row_height;
  wpl_diagram_name_row(self, WPL_BLOCKS_ROW_NAME, self->threads_y);
  wpl_diagram_name_row(self, WPL_THREADS_ROW_NAME, y);
  paint_blocks(self, is_lit);
  for (size_t i = 0; self->has_values && i < n_busy; i++)
    paint_span(self, i, i + 1, y, is_lit,
               wpl_text_printf("%zu", i % self->launch->block_threads).text);
  if (!self->has_values)
    paint_span(self, 0, n_busy, y, is_lit,
               wpl_format_plural((int64_t)n_busy, "%s thread", "%s threads").text);
  if (self->n_spare_threads > 0)
    paint_spare(self, y);
}
