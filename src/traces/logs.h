/* Reads the logs that the recorder left, one for each process, into a trace. */
#pragma once

#include "traces/trace.h"

typedef struct {
  size_t n_using_cuda; /* processes */
  size_t n_unfinished; /* of those */
  bool is_cut_short;   /* by the limit on spans */
  char *trouble;       /* why a process was not recorded, as a clause; NULL if all were */
} WplLogsReport;

/* The caller frees the report's `trouble`. */
void wpl_logs_read(const char *folder, WplTrace *trace, WplLogsReport *report);
