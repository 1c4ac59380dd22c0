/* A strip over a run's output that shows where its wrong elements lie. */
#pragma once

#include "draw/painter.h"

/* In ems, with its labels. */
#define WPL_STRIP_HEIGHT 2.7

/* Whether the run has wrong elements or damaged guards to show. */
bool wpl_run_has_strip(const WplRun *run);

void wpl_paint_strip(WplPainter *painter, const WplRun *run, WplRect rect);
