/* warpline run, and warpline --run-all. */
#include "cli/command.h"

#include "cli/report.h"
#include "cli/terminal.h"
#include "client/batch.h"
#include "client/client.h"
#include "explain/wording.h"
#include "formats/atomic-file.h"
#include "formats/csv.h"
#include "formats/run-file.h"
#include "formats/run-writer.h"
#include "formats/tap.h"
#include "samples/samples.h"

#include <string.h>

typedef struct {
  const WplOptions *options;
  const GPtrArray *batch;
  bool is_all;
  GPtrArray *runs;
} Session;

static const WplRun *run_at(const Session *session, size_t index) {
  return g_ptr_array_index(session->runs, index);
}

/* Asking for the impossible is a mistake in the arguments, but under --run-all it is natural for
 * a size not to suit every sample. */
static bool is_usage_error(const Session *session, const WplRun *run) {
  return run->cause == WPL_CAUSE_BAD_REQUEST ||
         (run->cause == WPL_CAUSE_TOO_BIG && !session->is_all);
}

/* The first run, if any, that has this cause. */
static const WplRun *find_cause(const Session *session, WplCause cause) {
  for (size_t i = 0; i < session->runs->len; i++)
    if (run_at(session, i)->cause == cause)
      return run_at(session, i);
  return NULL;
}

static void print_text(const Session *session, const WplRun *run) {
  WplSink *out = session->options->out;
  if (run->cause == WPL_CAUSE_NO_DEVICE)
    return; /* stderr says it once */
  if (!session->is_all) {
    wpl_report_run(out, run);
    return;
  }
  if (session->runs->len == 1) {
    g_autofree char *source = wpl_run_source(run);
    wpl_sink_printf(out, "%s\n\n", source);
  }
  wpl_report_row(out, run);
}

/* Prints the run that has just ended. JSON waits for them all. */
static void print_run(const Session *session, const WplRun *run) {
  WplSink *out = session->options->out;
  const bool is_first = session->runs->len == 1;
  if (is_first && run->no_gpu_reason) {
    g_autofree char *message = g_strconcat("Running on the CPU. ", run->no_gpu_reason, NULL);
    wpl_complain(message);
  }

  if (session->options->format == WPL_OUTPUT_TEXT) {
    print_text(session, run);
  } else if (session->options->format == WPL_OUTPUT_CSV) {
    if (is_first)
      wpl_csv_write_run_header(out);
    wpl_csv_write_run(out, run);
  } else if (session->options->format == WPL_OUTPUT_TAP) {
    if (is_first)
      wpl_tap_write_plan(out, session->batch->len);
    wpl_tap_write_run(out, session->runs->len, run);
  }
}

static void print_ending(const Session *session) {
  WplSink *out = session->options->out;
  const WplRun *no_device = find_cause(session, WPL_CAUSE_NO_DEVICE);
  g_autofree char *tally = wpl_runs_tally(session->runs);

  if (session->options->format == WPL_OUTPUT_JSON)
    wpl_runs_write(out, session->runs, WPL_JSON_INDENTED);
  else if (session->options->format == WPL_OUTPUT_TAP && no_device)
    wpl_tap_bail_out(out, no_device->message);
  else if (session->options->format == WPL_OUTPUT_TEXT && session->is_all)
    wpl_sink_printf(out, "%s%s\n", no_device == run_at(session, 0) ? "" : "\n", tally);
  wpl_sink_flush(out, NULL);
  if (no_device)
    wpl_complain(no_device->message);
}

static WplExit exit_status(const Session *session) {
  size_t counts[WPL_N_STATUSES] = {0};
  for (size_t i = 0; i < session->runs->len; i++)
    counts[run_at(session, i)->status]++;
  if (find_cause(session, WPL_CAUSE_NO_DEVICE) || counts[WPL_STATUS_SKIP] == session->runs->len)
    return WPL_EXIT_NO_DEVICE;
  if (counts[WPL_STATUS_ERROR] > 0)
    return WPL_EXIT_BROKE;
  return counts[WPL_STATUS_FAIL] > 0 ? WPL_EXIT_WRONG : WPL_EXIT_OK;
}

static WplRun *run_one(WplClient *client, const WplRequest *request) {
  const WplText title = wpl_text_printf("%s %s", request->sample, wpl_mode_names[request->mode]);
  g_auto(WplProgressBar) bar = {.title = title.text};
  const WplProgress progress = wpl_progress_bar_listener(&bar);
  return wpl_client_run(client, request, &progress, NULL);
}

static bool run_and_print(const Session *session, GError **error) {
  g_autoptr(WplClient) client = wpl_client_new(session->options->worker_command);
  for (size_t i = 0; i < session->batch->len; i++) {
    WplRun *run = run_one(client, g_ptr_array_index(session->batch, i));
    g_ptr_array_add(session->runs, run);
    if (is_usage_error(session, run))
      return wpl_fail(error, run->cause, "%s", run->message ?: "The worker refused the request.");
    print_run(session, run);
    /* With nobody reading and nothing to save, the rest would be wasted. */
    if (!wpl_sink_flush(session->options->out, NULL) && !session->options->output_path)
      return false;
  }
  print_ending(session);
  return true;
}

/* Saved runs under a picture's name would help nobody. */
static bool check_output(const char *path, GError **error) {
  static const char *const exports[] = {".svg", ".pdf", ".png", ".csv", NULL};
  if (wpl_names_find(exports, strrchr(path, '.')) != WPL_UNKNOWN)
    return wpl_fail(error, WPL_CAUSE_BAD_REQUEST,
                    "Here -o saves the runs, as in “-o runs.warpline”. “warpline export” then "
                    "makes a %s file of them.",
                    strrchr(path, '.'));
  return wpl_file_can_replace(path, error);
}

static WplExit run_batch(const WplOptions *options, const GPtrArray *batch, bool is_all,
                         GError **error) {
  g_autoptr(GPtrArray) runs = wpl_runs_new();
  const Session session = {options, batch, is_all, runs};
  const char *path = options->output_path;

  if ((path && !check_output(path, error)) || !run_and_print(&session, error))
    return WPL_EXIT_USAGE;
  /* If the device could not be used there is nothing to save, and an old file is worth more. */
  if (path && run_at(&session, 0)->cause != WPL_CAUSE_NO_DEVICE &&
      !wpl_runs_save(path, runs, NULL, error))
    return WPL_EXIT_USAGE;
  return exit_status(&session);
}

static const WplSize *given_size(const WplOptions *options) {
  return options->size.amount > 0 ? &options->size : NULL;
}

WplExit wpl_command_run(const WplOptions *options, GError **error) {
  g_autoptr(GPtrArray) batch = wpl_batch_new();
  const WplSample *sample = wpl_sample_find(options->operands[0], error);
  if (!sample || !wpl_batch_add(batch, sample, &options->request, given_size(options), error))
    return WPL_EXIT_USAGE;
  return run_batch(options, batch, false, error);
}

WplExit wpl_command_run_all(const WplOptions *options, GError **error) {
  g_autoptr(GPtrArray) batch = wpl_batch_new();
  if (!wpl_batch_add_all(batch, &options->request, given_size(options), error))
    return WPL_EXIT_USAGE;
  return run_batch(options, batch, true, error);
}
