/* A timeline or a chart as a figure for a slide, under a caption that names its device and
 * settings. It needs no display. */
#pragma once

#include "draw/chart.h"
#include "formats/sink.h"

typedef enum {
  WPL_PICTURE_SVG,
  WPL_PICTURE_PDF,
  WPL_PICTURE_PNG,
} WplPictureFormat;

/* One of the two. */
typedef struct {
  const WplTimeline *timeline;
  const WplChart *chart;
} WplPicture;

/* The view, the grouping and the selection are drawn as they stand. */
bool wpl_picture_write(WplSink *sink, WplPicture picture, WplPictureFormat format, GError **error);
