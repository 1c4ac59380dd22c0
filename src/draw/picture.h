/* A timeline as a figure for a slide, under a caption that names its device and settings. It
 * needs no display. */
#pragma once

#include "draw/timeline.h"
#include "formats/sink.h"

typedef enum {
  WPL_PICTURE_SVG,
  WPL_PICTURE_PDF,
  WPL_PICTURE_PNG,
} WplPictureFormat;

/* The view, the grouping and the selection are drawn as they stand. */
bool wpl_picture_write(WplSink *sink, const WplTimeline *timeline, WplPictureFormat format,
                       GError **error);
