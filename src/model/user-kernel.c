#include "model/user-kernel.h"

#include <math.h>

const char *const wpl_severity_names[] = {"error", "warning", "note", NULL};

const WplUserKernel wpl_no_user_kernel = {.diagnostics = &(GArray){NULL, 0},
                                          .goals = &(GArray){NULL, 0},
                                          .compile_ns = WPL_UNKNOWN,
                                          .registers = WPL_UNKNOWN,
                                          .local_bytes = WPL_UNKNOWN,
                                          .shared_bytes = WPL_UNKNOWN,
                                          .occupancy = NAN,
                                          .complexity = NAN,
                                          .n_other_sizes = WPL_UNKNOWN,
                                          .solution_ns = WPL_UNKNOWN,
                                          .printed_bytes = WPL_UNKNOWN};

static void goal_clear(void *goal) {
  g_free(((WplGoalResult *)goal)->title);
}

void wpl_user_kernel_init(WplUserKernel *kernel) {
  *kernel = wpl_no_user_kernel;
  kernel->diagnostics = wpl_diagnostics_new();
  kernel->goals = g_array_new(FALSE, TRUE, sizeof(WplGoalResult));
  g_array_set_clear_func(kernel->goals, goal_clear);
}

void wpl_user_kernel_clear(WplUserKernel *kernel) {
  g_free(kernel->name);
  g_free(kernel->printed);
  g_array_unref(kernel->diagnostics);
  g_array_unref(kernel->goals);
}

static void diagnostic_clear(void *data) {
  g_free(((WplDiagnostic *)data)->message);
  g_free(((WplDiagnostic *)data)->hint);
}

GArray *wpl_diagnostics_new(void) {
  GArray *diagnostics = g_array_new(FALSE, TRUE, sizeof(WplDiagnostic));
  g_array_set_clear_func(diagnostics, diagnostic_clear);
  return diagnostics;
}

void wpl_diagnostics_add(GArray *diagnostics, WplSeverity severity, int64_t line,
                         const char *message, const char *hint) {
  if (diagnostics->len >= WPL_MAX_DIAGNOSTICS &&
      (severity != WPL_SEVERITY_ERROR || wpl_diagnostics_first_error(diagnostics)))
    return;
  const WplDiagnostic diagnostic = {severity, line, g_utf8_make_valid(message, -1), g_strdup(hint)};
  g_array_append_val(diagnostics, diagnostic);
}

const WplDiagnostic *wpl_diagnostics_first_error(const GArray *diagnostics) {
  for (size_t i = 0; i < diagnostics->len; i++)
    if (g_array_index(diagnostics, WplDiagnostic, i).severity == WPL_SEVERITY_ERROR)
      return &g_array_index(diagnostics, WplDiagnostic, i);
  return NULL;
}
