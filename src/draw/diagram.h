/* Host memory, the link and device memory at one moment of a run: which buffer holds what, and
 * which thread takes which element. */
#pragma once

#include "code/walk.h"
#include "draw/painter.h"

/* In ems: the height at which it looks best. It makes do with two thirds of that. */
double wpl_diagram_height(const WplWalk *walk);

void wpl_paint_diagram(WplPainter *painter, const WplWalk *walk, double position, WplRect rect);
