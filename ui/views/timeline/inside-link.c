#include "ui/views/timeline/inside-link.h"

#include "base/i18n.h"
#include "session/class-members.h"

#define GAP 10

/* A label beside a bar is at most so many times as wide as the button. */
#define LABEL_WIDTHS 2.2

/* That holds all of the kernels of the last run, or one with no width. */
static WplRect kernel_bars(const WplLayout *layout, size_t *n_bars) {
  const size_t track = layout->timeline->n_tracks - 1;
  const WplRun *run = layout->timeline->tracks[track].run;
  WplRect bars = {0};
  if (run->kind != WPL_RUN_SAMPLE || layout->timeline->grouping != WPL_GROUP_BY_KIND)
    return bars;
  for (size_t i = 0; i < layout->rows->len; i++) {
    const WplRowBox *row = &g_array_index(layout->rows, WplRowBox, i);
    if (row->track != track || row->n_items == 0 ||
        run->spans.items[wpl_layout_bar(layout, row, 0)->span].kind != WPL_SPAN_KERNEL)
      continue;
    const double left = wpl_layout_bar(layout, row, 0)->left;
    *n_bars = row->n_items;
    return (WplRect){left, row->y, wpl_layout_bar(layout, row, row->n_items - 1)->right - left,
                     row->height};
  }
  return bars;
}

/* Left of the bars, and of a label that had no room on their right; else right of them, or on the
 * end of one that fills the lane. */
static gboolean place(WplTimelineView *view, GtkWidget *button, GdkRectangle *place) {
  const WplLayout *layout = wpl_timeline_view_get_layout(view);
  size_t n_bars = 0;
  const WplRect bars = layout ? kernel_bars(layout, &n_bars) : (WplRect){0};
  GtkRequisition size;
  gtk_widget_get_preferred_size(button, NULL, &size);
  *place = (GdkRectangle){0, 0, size.width, size.height};
  const bool is_shown = layout && bars.width > 0 && bars.y >= layout->plot.y - 1 &&
                        bars.y + bars.height <= layout->plot.y + layout->plot.height + 1;
  gtk_widget_set_child_visible(button, is_shown);
  if (!is_shown)
    return TRUE;
  const double label = LABEL_WIDTHS * size.width;
  const double right_room = layout->plot.x + layout->plot.width - bars.x - bars.width;
  const double beside = bars.x - GAP - size.width;
  const double left = MAX(right_room, bars.width) < label
                          ? MIN(beside, MAX(beside - label, layout->plot.x))
                          : beside;
  /* Among many bars it keeps to the edge, where it hides the fewest. */
  const bool is_on_bar = n_bars == 1 && right_room < size.width + 2 * GAP;
  const double end = bars.x + bars.width + (is_on_bar ? 0 : right_room);
  place->x = (int)(left >= layout->plot.x ? left : end - size.width - GAP);
  place->y = (int)(bars.y + (bars.height - size.height) / 2);
  return TRUE;
}

void wpl_inside_link_add(GtkOverlay *overlay, WplTimelineView *view) {
  GtkWidget *button = g_object_new(
      GTK_TYPE_BUTTON, "label", _("Look Inside"), "action-name", "win.look-inside", "tooltip-text",
      _("Simulate this kernel, and see what each of its lines does"), NULL);
  gtk_widget_add_css_class(button, "inside-link");
  gtk_overlay_add_overlay(overlay, button);
  wpl_connect(overlay, "get-child-position", place, view);
  wpl_connect(view, "moved", gtk_widget_queue_allocate, overlay);
}
