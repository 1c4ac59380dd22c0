/* What is known of a kernel that a person wrote, beyond the times and the check of any run. */
#pragma once

#include "base/base.h"

#define WPL_MAX_SOURCE_BYTES (128 * WPL_KIB)
#define WPL_MAX_PRINTED_BYTES (16 * WPL_KIB)
#define WPL_MAX_DIAGNOSTICS 50

/* Shorter than a sample's, since an endless loop is an everyday mistake. */
#define WPL_KERNEL_TIMEOUT_S 10.0

typedef enum {
  WPL_SEVERITY_ERROR,
  WPL_SEVERITY_WARNING,
  WPL_SEVERITY_NOTE,
} WplSeverity;

extern const char *const wpl_severity_names[];

typedef struct {
  WplSeverity severity;
  int64_t line; /* from 1; WPL_UNKNOWN if it is about no one line */
  char *message;
  char *hint; /* what to change; may be NULL */
} WplDiagnostic;

typedef struct {
  char *title;
  bool is_met;
} WplGoalResult;

/* Strings are owned and may be NULL; numbers may be WPL_UNKNOWN. */
typedef struct {
  char *name;
  GArray *diagnostics; /* of WplDiagnostic */
  GArray *goals;       /* of WplGoalResult; only the simulator judges them */
  int64_t compile_ns;
  int64_t registers;     /* of each thread */
  int64_t local_bytes;   /* of each thread */
  int64_t shared_bytes;  /* of each block */
  double occupancy;      /* of a multiprocessor's threads, the most that can be busy; or NaN */
  double complexity;     /* the exercise's, at this size; or NaN */
  int64_t n_other_sizes; /* at which it was right too */
  int64_t solution_ns;   /* the tuned solution's kernel time for the same work */
  char *printed;         /* by its first pass, up to the limit */
  int64_t printed_bytes; /* in all */
} WplUserKernel;

/* With nothing known, and no diagnostics. */
extern const WplUserKernel wpl_no_user_kernel;

void wpl_user_kernel_init(WplUserKernel *kernel);
void wpl_user_kernel_clear(WplUserKernel *kernel);

GArray *wpl_diagnostics_new(void);

/* Copies the strings. Past the limit it does nothing, but for a first error. */
void wpl_diagnostics_add(GArray *diagnostics, WplSeverity severity, int64_t line,
                         const char *message, const char *hint);

/* NULL if there is none. */
const WplDiagnostic *wpl_diagnostics_first_error(const GArray *diagnostics);
