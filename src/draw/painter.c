#include "draw/painter.h"

#include <math.h>

void wpl_painter_init(WplPainter *painter, cairo_t *cr, const WplPalette *palette,
                      const char *font_family, double em) {
  *painter =
      (WplPainter){cr, *palette, pango_cairo_create_layout(cr), pango_font_description_new(), em};
  pango_font_description_set_family(painter->font, font_family);
  pango_layout_set_ellipsize(painter->text, PANGO_ELLIPSIZE_END);
  pango_layout_set_auto_dir(painter->text, FALSE);

  /* Text then has the same width on a screen, in a PNG and on paper. */
  PangoContext *context = pango_layout_get_context(painter->text);
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options(context, options);
  cairo_font_options_destroy(options);
}

void wpl_painter_clear(WplPainter *painter) {
  g_clear_object(&painter->text);
  g_clear_pointer(&painter->font, pango_font_description_free);
}

double wpl_painter_set_text(WplPainter *painter, WplFace face, const char *text, double max_width) {
  static const struct {
    double scale;
    PangoWeight weight;
  } faces[] = {[WPL_FACE_BODY] = {0.95, PANGO_WEIGHT_NORMAL},
               [WPL_FACE_SMALL] = {0.85, PANGO_WEIGHT_NORMAL},
               [WPL_FACE_LABEL] = {0.9, PANGO_WEIGHT_BOLD},
               [WPL_FACE_HEADING] = {1.0, PANGO_WEIGHT_BOLD},
               [WPL_FACE_TITLE] = {1.4, PANGO_WEIGHT_BOLD}};
  int width = 0;
  pango_font_description_set_absolute_size(painter->font,
                                           faces[face].scale * painter->em * PANGO_SCALE);
  pango_font_description_set_weight(painter->font, faces[face].weight);
  pango_layout_set_font_description(painter->text, painter->font);
  pango_layout_set_width(painter->text,
                         isinf(max_width) ? -1 : pango_units_from_double(MAX(max_width, 1)));
  pango_layout_set_text(painter->text, text, -1);
  pango_layout_get_size(painter->text, &width, NULL);
  return pango_units_to_double(width);
}

void wpl_painter_show_text(const WplPainter *painter, WplColor color, double x, double y) {
  /* Placed by the baseline, so that a character from a taller font does not shift the line. */
  const double size = pango_units_to_double(pango_font_description_get_size(painter->font));
  wpl_set_color(painter->cr, color);
  cairo_move_to(painter->cr, round(x), round(y + 0.34 * size));
  pango_cairo_show_layout_line(painter->cr, pango_layout_get_line_readonly(painter->text, 0));
  cairo_new_path(painter->cr);
}

void wpl_painter_round_rect(const WplPainter *painter, WplRect rect, double radius) {
  cairo_t *cr = painter->cr;
  const double r = MIN(radius, MIN(rect.width, rect.height) / 2);
  const double right = rect.x + rect.width;
  const double bottom = rect.y + rect.height;
  cairo_new_sub_path(cr);
  cairo_arc(cr, right - r, rect.y + r, r, -G_PI_2, 0);
  cairo_arc(cr, right - r, bottom - r, r, 0, G_PI_2);
  cairo_arc(cr, rect.x + r, bottom - r, r, G_PI_2, G_PI);
  cairo_arc(cr, rect.x + r, rect.y + r, r, G_PI, 3 * G_PI_2);
  cairo_close_path(cr);
}

void wpl_painter_fill_rect(const WplPainter *painter, WplRect rect, WplColor color) {
  wpl_set_color(painter->cr, color);
  cairo_rectangle(painter->cr, rect.x, rect.y, rect.width, rect.height);
  cairo_fill(painter->cr);
}

void wpl_painter_clip(const WplPainter *painter, WplRect rect) {
  cairo_save(painter->cr);
  cairo_rectangle(painter->cr, rect.x, rect.y, rect.width, rect.height);
  cairo_clip(painter->cr);
}
