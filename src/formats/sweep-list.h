/* The run format's "sweeps" array, which groups runs by their positions in "runs". */
#pragma once

#include "formats/json-tree.h"

/* Writes nothing if there is no sweep among the runs. */
void wpl_sweep_list_write(WplJsonWriter *writer, const GPtrArray *runs);

/* Tags the runs. `list` may be NULL. Fails with WPL_CAUSE_BAD_FILE and a clause. */
bool wpl_sweep_list_read(const WplJson *list, const GPtrArray *runs, GError **error);
