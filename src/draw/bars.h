/* The bars of one row, and their labels. */
#pragma once

#include "draw/painter.h"

void wpl_paint_bars(const WplPainter *painter, const WplLayout *layout, const WplRowBox *row);

/* Inside a bar where it fits, else as a callout in the free space beside it. */
void wpl_paint_hardware_times(const WplPainter *painter, const WplLayout *layout,
                              const WplRowBox *row);
void wpl_paint_bar_labels(WplPainter *painter, const WplLayout *layout, const WplRowBox *row);
