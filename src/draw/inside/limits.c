/* The roofline, and what limits occupancy. */
#include "draw/inside/pictures.h"

#include "explain/limits-text.h"

/* Both axes are logarithmic, and these are their ends' powers of ten. */
typedef struct {
  WplRect rect;
  double left, right, bottom, top;
} Plot;

static double x_of(const Plot *plot, double per_byte) {
  return plot->rect.x +
         plot->rect.width * (log10(per_byte) - plot->left) / (plot->right - plot->left);
}

static double y_of(const Plot *plot, double per_s) {
  return plot->rect.y + plot->rect.height * (plot->top - log10(per_s)) / (plot->top - plot->bottom);
}

static Plot plot_for(const WplRoofline *roofline, WplRect rect) {
  const double ridge = log10(roofline->peak_per_s / roofline->peak_bytes_per_s);
  Plot plot = {rect, fmin(ridge, INFINITY), fmax(ridge, -INFINITY), INFINITY, -INFINITY};
  for (const WplRooflinePoint *point = roofline->points;
       point < roofline->points + roofline->n_points; point++) {
    plot.left = fmin(plot.left, log10(point->per_byte));
    plot.right = fmax(plot.right, log10(point->per_byte));
    plot.bottom = fmin(plot.bottom, log10(point->per_s));
    plot.top = fmax(plot.top, log10(point->per_s));
  }
  plot.left = floor(plot.left - 0.2);
  plot.right = ceil(plot.right + 0.5);
  plot.bottom =
      floor(fmin(plot.bottom - 0.1, log10(wpl_roofline_at(roofline, pow(10, plot.left)))));
  plot.top = fmax(plot.top, log10(wpl_roofline_at(roofline, pow(10, plot.right)))) + 0.15;
  return plot;
}

static void paint_axes(const WplCanvas *canvas, const Plot *plot) {
  const WplRect rect = plot->rect;
  const double em = canvas->em;
  const int row_step = (int)ceil(1.1 * em * (plot->top - plot->bottom) / rect.height);
  const int column_step = (int)ceil(4 * em * (plot->right - plot->left) / rect.width);
  for (int power = (int)plot->bottom; power <= plot->top; power += row_step) {
    const double y = y_of(plot, pow(10, power));
    wpl_painter_fill_rect(canvas->painter, (WplRect){rect.x, round(y), rect.width, 1},
                          canvas->colors.grid);
    wpl_canvas_text(canvas, WPL_FACE_TINY, canvas->colors.dim_text,
                    (WplRect){rect.x - 3 * em, y - em, 2.7 * em, 2 * em}, WPL_AT_END,
                    wpl_format_operations(pow(10, power)).text);
  }
  for (int power = (int)plot->left; power < plot->right; power += column_step) {
    const double x = x_of(plot, pow(10, power));
    wpl_painter_fill_rect(canvas->painter, (WplRect){round(x), rect.y, 1, rect.height},
                          canvas->colors.grid);
    wpl_canvas_text(canvas, WPL_FACE_TINY, canvas->colors.dim_text,
                    (WplRect){x + 2, rect.y + rect.height, 3.8 * em, 1.2 * em}, WPL_AT_START,
                    wpl_format_value(pow(10, power), true).text);
  }
}

static void paint_roof(const WplCanvas *canvas, const WplRoofline *roofline, const Plot *plot) {
  const double ends[] = {
      pow(10, plot->left),
      fmin(roofline->peak_per_s / roofline->peak_bytes_per_s, pow(10, plot->right)),
      pow(10, plot->right)};
  for (size_t i = 0; i < 2; i++) {
    const double x = x_of(plot, ends[i]);
    const double y = y_of(plot, wpl_roofline_at(roofline, ends[i]));
    wpl_canvas_line(canvas,
                    (WplRect){x, y, x_of(plot, ends[i + 1]) - x,
                              y_of(plot, wpl_roofline_at(roofline, ends[i + 1])) - y},
                    canvas->colors.text, false);
  }
}

static int compare_highest_first(const void *a, const void *b) {
  const double left = ((const WplRooflinePoint *)a)->per_s;
  const double right = ((const WplRooflinePoint *)b)->per_s;
  return (left < right) - (left > right);
}

static void paint_dot(const WplCanvas *canvas, double x, double y, const WplVersion *version) {
  cairo_t *cr = canvas->painter->cr;
  cairo_new_path(cr);
  cairo_arc(cr, x, y, (version->is_current ? 0.34 : 0.22) * canvas->em, 0, 2 * G_PI);
  wpl_set_color(cr, version->is_current    ? canvas->active
                    : version->is_solution ? canvas->written
                                           : canvas->colors.dim_text);
  cairo_fill(cr);
}

static WplText point_label(const WplRooflinePoint *point) {
  return wpl_text_printf("%s, %s%s", wpl_version_label(&(WplVersion){point->version->name}).text,
                         point->is_rough ? "≈" : "", wpl_format_operations(point->per_s).text);
}

/* Versions of one kernel lie close together, so their names stand beside the plot, in the same
 * order. */
static void paint_points(const WplCanvas *canvas, WplRoofline *roofline, const Plot *plot,
                         WplRect names) {
  qsort(roofline->points, roofline->n_points, sizeof *roofline->points, compare_highest_first);
  for (size_t i = 0; i < roofline->n_points; i++) {
    const WplRooflinePoint *point = &roofline->points[i];
    const WplRect row = wpl_rect_cut_top(&names, 1.2 * canvas->em);
    paint_dot(canvas, x_of(plot, point->per_byte), y_of(plot, point->per_s), point->version);
    if (row.height < 1.1 * canvas->em)
      continue;
    paint_dot(canvas, row.x - 0.5 * canvas->em, wpl_rect_middle_y(row), point->version);
    wpl_canvas_text(canvas, point->version->is_current ? WPL_FACE_LABEL : WPL_FACE_SMALL,
                    canvas->colors.text, row, WPL_AT_START, point_label(point).text);
  }
}

void wpl_paint_roofline(WplCanvas *canvas, WplRect rect) {
  WplRoofline roofline;
  const double em = canvas->em;
  if (!wpl_roofline_of(canvas->scene->versions, &roofline) || rect.height < 4.5 * em)
    return;
  const WplText roofs =
      isnan(roofline.peak_per_s)
          ? wpl_format_rate(roofline.peak_bytes_per_s)
          : wpl_text_printf(_("%s and %sFLOPS"), wpl_format_rate(roofline.peak_bytes_per_s).text,
                            wpl_format_operations(roofline.peak_per_s).text);
  wpl_canvas_text(
      canvas, WPL_FACE_SMALL, canvas->colors.dim_text, wpl_rect_cut_top(&rect, 1.4 * em),
      WPL_AT_START,
      wpl_text_printf(roofline.counts_flops
                          ? _("Operations a second, by those for a byte of data. Roof: %s.")
                          : _("Elements a second, by those for a byte of data. Roof: %s."),
                      roofs.text)
          .text);
  wpl_rect_cut_top(&rect, 0.3 * em);
  wpl_rect_cut_bottom(&rect, 1.2 * em);
  wpl_rect_cut_left(&rect, 3 * em);
  double widest = 0;
  for (size_t i = 0; i < roofline.n_points; i++)
    widest = fmax(
        widest, wpl_canvas_measure(canvas, WPL_FACE_LABEL, point_label(&roofline.points[i]).text));
  WplRect names = wpl_rect_cut_right(&rect, MIN(widest + 1.6 * em, 0.4 * rect.width));
  wpl_rect_cut_left(&names, 1.4 * em);
  wpl_rect_cut_top(&names, names.height - 1.21 * em * (double)roofline.n_points);
  const Plot plot = plot_for(&roofline, rect);
  paint_axes(canvas, &plot);
  paint_roof(canvas, &roofline, &plot);
  paint_points(canvas, &roofline, &plot, names);
}

void wpl_paint_occupancy(WplCanvas *canvas, WplRect rect) {
  const double em = canvas->em;
  WplOccupancy occupancy;
  if (!wpl_current_occupancy(canvas->scene->versions, &occupancy))
    return;
  wpl_canvas_text(canvas, WPL_FACE_SMALL, canvas->colors.dim_text,
                  wpl_rect_cut_top(&rect, 1.4 * em), WPL_AT_START,
                  _("Warps on a multiprocessor that each leaves room for"));
  rect.height = MIN(rect.height, 2.4 * em * WPL_N_RESOURCES);
  for (WplResource resource = 0; resource < WPL_N_RESOURCES; resource++) {
    if (resource == WPL_RESOURCE_REGISTERS && occupancy.registers == WPL_UNKNOWN)
      continue;
    WplRect row = wpl_rect_row(rect, resource, WPL_N_RESOURCES);
    const int64_t n_warps = occupancy.warps[resource];
    const bool is_limit = resource == occupancy.limit && n_warps < occupancy.most_warps;
    const WplFace face = is_limit ? WPL_FACE_LABEL : WPL_FACE_SMALL;
    wpl_canvas_text(canvas, face, canvas->colors.text,
                    wpl_rect_cut_left(&row, MIN(15 * em, 0.45 * rect.width)), WPL_AT_START,
                    wpl_text_printf("%s, %s", wpl_resource_title(resource),
                                    wpl_resource_use(&occupancy, resource).text)
                        .text);
    wpl_canvas_text(
        canvas, face, is_limit ? canvas->colors.wasteful : canvas->colors.text,
        wpl_rect_cut_right(&row, 6 * em), WPL_AT_END,
        wpl_text_printf(is_limit ? _("%s, the limit") : "%s", wpl_format_count(n_warps).text).text);
    row = wpl_rect_inset(row, 0, 0.16 * row.height);
    wpl_canvas_cell(canvas, row, canvas->empty);
    row.width *= (double)n_warps / (double)occupancy.most_warps;
    wpl_canvas_cell(canvas, row, is_limit ? canvas->costly : canvas->active);
  }
}
