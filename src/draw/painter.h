/* Text and shapes on a cairo context, in the timeline's style. */
#pragma once

#include "draw/layout.h"
#include "draw/palette.h"

#include <pango/pangocairo.h>

typedef struct {
  cairo_t *cr;
  WplPalette palette;
  PangoLayout *text;
  PangoFontDescription *font;
  double em;
} WplPainter;

typedef enum {
  WPL_FACE_BODY,
  WPL_FACE_SMALL,
  WPL_FACE_LABEL, /* small and bold */
  WPL_FACE_HEADING,
  WPL_FACE_TITLE,
} WplFace;

void wpl_painter_init(WplPainter *painter, cairo_t *cr, const WplPalette *palette,
                      const char *font_family, double em);
void wpl_painter_clear(WplPainter *painter);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WplPainter, wpl_painter_clear)

/* Sets one line of plain text, never markup, and gives its width. It ends in an ellipsis where
 * it is wider than `max_width`, which may be INFINITY. */
double wpl_painter_set_text(WplPainter *painter, WplFace face, const char *text, double max_width);

/* Draws the text that was set, from `x` and centred on `y`. */
void wpl_painter_show_text(const WplPainter *painter, WplColor color, double x, double y);

/* Adds a rectangle with rounded corners to the path. */
void wpl_painter_round_rect(const WplPainter *painter, WplRect rect, double radius);
void wpl_painter_fill_rect(const WplPainter *painter, WplRect rect, WplColor color);

/* Saves the context and clips it; cairo_restore() undoes that. */
void wpl_painter_clip(const WplPainter *painter, WplRect rect);
