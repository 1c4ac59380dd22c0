/* Paints a laid-out timeline. The window and every exported picture use this alone. */
#pragma once

#include "draw/painter.h"

/* The background is the caller's to paint. */
void wpl_paint_timeline(WplPainter *painter, const WplLayout *layout);
