#include "client/client.h"

#include "base/i18n.h"
#include "base/units.h"
#include "client/connection.h"
#include "client/edited-program.h"
#include "files/recordings.h"
#include "formats/block-trace-file.h"
#include "kernel/syntax-dump.h"
#include "kernel/tasks.h"
#include "samples/samples.h"

#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

/* Time for a worker to free its context, and for a tool around it to print its report. */
#define FAREWELL_NS (5 * WPL_NS_PER_S)

struct _WplClient {
  GObject parent_instance;
  char *worker_command;
  GMutex lock; /* held for a whole request */
  WplConnection *connection;
  bool has_used_cupti; /* which slows every CUDA call of that process from then on */
  GMutex solution_lock;
  char *solution; /* the last that was sent, and its syntax */
  char *solution_syntax;
};

G_DEFINE_FINAL_TYPE(WplClient, wpl_client, G_TYPE_OBJECT)

static void disconnect(WplClient *self, int64_t grace_ns) {
  if (self->connection)
    wpl_connection_close(g_steal_pointer(&self->connection), grace_ns);
  self->has_used_cupti = false;
}

void wpl_client_stop(WplClient *self, int64_t grace_ns) {
  g_mutex_lock(&self->lock);
  disconnect(self, grace_ns);
  g_mutex_unlock(&self->lock);
}

static bool reach_worker(WplClient *self, WplPatience patience, GError **error) {
  if (self->connection && wpl_connection_is_lost(self->connection))
    disconnect(self, 0);
  if (!self->connection)
    self->connection = wpl_connection_open(self->worker_command, patience, error);
  return self->connection != NULL;
}

typedef struct {
  WplMessageType wanted;
  const WplProgress *progress;
  WplRun *started;    /* optional; learns what the worker set out to do */
  int64_t running_ns; /* if it is set, the time that is left once the worker has started */
} Listener;

static WplMessage *await_answer(WplClient *self, const Listener *listener, WplPatience patience,
                                GError **error) {
  for (;;) {
    g_autoptr(WplMessage) message = wpl_connection_receive(self->connection, patience, error);
    if (!message || message->type == listener->wanted)
      return g_steal_pointer(&message);
    if (message->type == WPL_MESSAGE_PROGRESS) {
      g_autofree char *stage = wpl_printable(message->stage);
      wpl_progress_report(listener->progress, stage, message->fraction);
    } else if (message->type == WPL_MESSAGE_STARTED && listener->wanted == WPL_MESSAGE_RUN) {
      if (listener->running_ns > 0)
        patience.deadline_ns = wpl_now_ns() + listener->running_ns;
      if (!listener->started)
        continue;
      wpl_request_copy(&listener->started->request, &message->run->request);
      wpl_device_copy(&listener->started->device, &message->run->device);
    } else {
      wpl_set_error(error, WPL_CAUSE_BROKE, _("The worker answered something that was not asked."));
      return NULL;
    }
  }
}

/* `started` may be NULL, and has a device once the worker has compiled its source. */
static void explain_time_out(const WplRun *started, int64_t timeout_ns, GError **error) {
  const char *source = started ? started->request.source.text : NULL;
  const WplText limit = wpl_format_time(timeout_ns);
  if (!source)
    wpl_set_error(error, WPL_CAUSE_BROKE, _("The worker was stopped at the time-out of %s.%s"),
                  limit.text, started ? _(" Allow more time, or ask for less work.") : "");
  else if (!started->device.name)
    wpl_set_error(error, WPL_CAUSE_BROKE,
                  _("Compiling had not finished after %s, and was stopped."), limit.text);
  else
    wpl_set_error(error, WPL_CAUSE_BROKE,
                  _("The kernel had not finished after %s, and was stopped. Look for a loop "
                    "that never ends. If it is only slow, take a smaller size."),
                  limit.text);
}

static int64_t nanoseconds_in(double seconds) {
  return llround(MIN(seconds * 1e9, (double)WPL_MAX_TIME_NS));
}

static WplMessage *exchange(WplClient *self, const WplMessage *question, const Listener *listener,
                            double timeout_s, GCancellable *cancellable, GError **error) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  g_autoptr(GError) cause = NULL;
  const int64_t timeout_ns = nanoseconds_in(timeout_s);
  WplPatience patience = {wpl_now_ns() + timeout_ns, cancellable, listener->progress};
  WplMessage *answer = NULL;

  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return NULL;
  const bool uses_cupti = question->request && question->request->timer > WPL_TIMER_EVENTS;
  if (question->request &&
      (question->request->start == WPL_START_COLD || (self->has_used_cupti && !uses_cupti)))
    disconnect(self, FAREWELL_NS);
  if (reach_worker(self, patience, &cause) &&
      wpl_connection_send(self->connection, question, &cause)) {
    self->has_used_cupti |= uses_cupti;
    patience.deadline_ns = wpl_now_ns() + timeout_ns; /* a wait in a queue is no part of it */
    answer = await_answer(self, listener, patience, &cause);
  }

  /* Only ending the process stops a kernel, or clears the many CUDA errors that outlive a run. */
  if (!answer || (answer->run && answer->run->status == WPL_STATUS_ERROR &&
                  !wpl_run_is_simulated(answer->run)))
    disconnect(self, 0);
  if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
    explain_time_out(listener->started,
                     listener->running_ns > 0 && listener->started && listener->started->device.name
                         ? listener->running_ns
                         : timeout_ns,
                     error);
  else if (cause)
    g_propagate_error(error, g_steal_pointer(&cause));
  return answer;
}

WplDeviceList *wpl_client_list_devices(WplClient *self, const WplProgress *progress,
                                       GCancellable *cancellable, GError **error) {
  g_autoptr(WplMessage) answer = exchange(
      self, &(WplMessage){WPL_MESSAGE_ASK_DEVICES, .knows_simulator = true},
      &(Listener){WPL_MESSAGE_DEVICES, progress}, WPL_DEFAULT_TIMEOUT_S, cancellable, error);
  return answer ? g_steal_pointer(&answer->devices) : NULL;
}

/* A worker of an earlier release ignores the options that it does not know, and would answer
 * with some other run. */
static bool check_understood(const WplRequest *asked, const WplRun *run, GError **error) {
  if (wpl_request_is_kernel(asked) && !wpl_run_is_kernel(run))
    return wpl_fail(
        error, WPL_CAUSE_UNSUPPORTED,
        _("The worker is from an earlier Warpline, which compiles no kernels. Update it."));
  if (asked->source.description && !run->request.source.description)
    return wpl_fail(
        error, WPL_CAUSE_UNSUPPORTED,
        _("The worker is from an earlier Warpline, which has only its own exercises. Update it."));
  if (wpl_selects_simulator(asked->device) && run->cause == WPL_CAUSE_NO_DEVICE)
    return wpl_fail(
        error, WPL_CAUSE_NO_DEVICE,
        _("The worker is from an earlier Warpline, which has no simulator. Update it."));
  if (g_strcmp0(run->error_code, WPL_CODE_UNKNOWN_SAMPLE) == 0 &&
      wpl_sample_find(asked->sample, NULL))
    return wpl_fail(error, WPL_CAUSE_UNSUPPORTED,
                    _("The worker is from an earlier Warpline, which has no %s. Update it."),
                    asked->sample);
  for (WplOption option = WPL_FIRST_PLAN_OPTION; option < WPL_N_OPTIONS; option++)
    if (run->spans.count > 0 && run->request.baselines == WPL_BASELINES_UNKNOWN &&
        option != WPL_OPTION_BASELINES && !wpl_option_is_plain(asked, option))
      return wpl_fail(error, WPL_CAUSE_UNSUPPORTED,
                      _("The worker is from an earlier Warpline, which has no --%s. Update it."),
                      wpl_options[option].flag);
  return true;
}

/* NULL without clang, or for a text that no worker would take. */
static char *syntax_of(const char *text, GCancellable *cancellable) {
  if (!text || strlen(text) > WPL_MAX_SOURCE_BYTES)
    return NULL;
  g_autoptr(GArray) diagnostics = wpl_diagnostics_new();
  g_autoptr(WplSource) source = wpl_source_new(text, diagnostics);
  g_autofree char *lines = wpl_syntax_dump(source, cancellable, NULL);
  /* In JSON each tab takes two bytes. */
  return lines && strlen(lines) < WPL_JSON_MAX_TOKEN_BYTES / 2 ? g_steal_pointer(&lines) : NULL;
}

static char *syntax_of_solution(WplClient *self, const char *text, GCancellable *cancellable) {
  if (!text)
    return NULL;
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->solution_lock);
  if (!self->solution_syntax || !g_str_equal(self->solution, text)) {
    g_free(self->solution);
    g_free(self->solution_syntax);
    self->solution = g_strdup(text);
    self->solution_syntax = syntax_of(text, cancellable);
  }
  return g_strdup(self->solution_syntax);
}

/* A worker elsewhere may have no clang, and no worker has an opened exercise's solution. A
 * marking's worker gets neither: it lives in a sandbox, outside which a student's text is not even
 * parsed. */
static void add_what_worker_lacks(WplClient *self, WplRequest *request, GCancellable *cancellable) {
  WplSourceRequest *source = &request->source;
  if (!wpl_request_is_kernel(request) || source->is_one_case)
    return;
  const WplSample *task = request->sample ? wpl_task_of_request(request, NULL) : NULL;
  if (task && !source->is_check_only && !wpl_selects_simulator(request->device))
    source->solution = wpl_task_solution(task);
  if (!self->worker_command)
    return;
  source->syntax = syntax_of(source->text, cancellable);
  source->solution_syntax = syntax_of_solution(self, source->solution, cancellable);
}

static double timeout_of(const WplRequest *request) {
  return request->timeout_s > 0 ? request->timeout_s : WPL_DEFAULT_TIMEOUT_S;
}

/* A kernel's time starts once it is compiled, which a busy machine may be slow to do. */
static int64_t running_time_ns(const WplRequest *request) {
  return wpl_request_is_kernel(request)
             ? nanoseconds_in(request->timeout_s > 0 ? request->timeout_s : WPL_KERNEL_TIMEOUT_S)
             : 0;
}

WplRun *wpl_client_run(WplClient *self, const WplRequest *request, const WplProgress *progress,
                       GCancellable *cancellable) {
  if (request->kind == WPL_RUN_PROGRAM) {
    g_autoptr(WplEditedProgram) program = wpl_edited_program_new(
        request->source.name, request->source.text, (const char *const[]){NULL});
    return wpl_edited_program_run(program, progress, cancellable);
  }
  if (wpl_selects_recording(request->device) && !wpl_request_is_kernel(request))
    return wpl_recording_play(request);
  g_autoptr(GError) error = NULL;
  g_autoptr(WplRequest) asked = wpl_request_dup(request);
  /* A recording can no more run a new kernel than the CPU can. */
  if (wpl_selects_recording(asked->device)) {
    g_free(asked->device);
    asked->device = g_strdup("cpu");
  }
  add_what_worker_lacks(self, asked, cancellable);
  g_autoptr(WplRun) started = wpl_run_new(request);
  g_autoptr(WplMessage) answer =
      exchange(self, &(WplMessage){WPL_MESSAGE_ASK_RUN, .request = asked, .knows_simulator = true},
               &(Listener){WPL_MESSAGE_RUN, progress, started, running_time_ns(request)},
               timeout_of(request), cancellable, &error);

  if (answer && check_understood(request, answer->run, &error))
    return g_steal_pointer(&answer->run);
  if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return NULL;
  wpl_run_stamp(started);
  wpl_run_set_error(started, error);
  return g_steal_pointer(&started);
}

WplBlockTrace *wpl_client_trace(WplClient *self, const WplRequest *request, WplFocus focus,
                                GCancellable *cancellable, GError **error) {
  g_autofree char *folder = g_dir_make_tmp("warpline-trace-XXXXXX", error);
  if (!folder)
    return NULL;
  g_autofree char *path = focus.path = g_build_filename(folder, "trace", NULL);
  g_autoptr(WplRequest) asked = wpl_request_dup(request);
  g_free(asked->device);
  asked->device = g_strdup("simulator");
  g_autoptr(WplMessage) answer = exchange(
      self,
      &(WplMessage){WPL_MESSAGE_ASK_RUN, .request = asked, .focus = focus, .knows_simulator = true},
      &(Listener){WPL_MESSAGE_RUN, .running_ns = running_time_ns(request)}, timeout_of(request),
      cancellable, error);
  WplBlockTrace *trace = NULL;
  if (answer && answer->run->message && !g_file_test(path, G_FILE_TEST_EXISTS))
    wpl_set_error(error, WPL_CAUSE_BROKE, "%s", answer->run->message);
  else if (answer)
    trace = wpl_block_trace_load(path, error);
  g_remove(path);
  g_rmdir(folder);
  return trace;
}

static void wpl_client_finalize(GObject *object) {
  WplClient *self = WPL_CLIENT(object);
  disconnect(self, FAREWELL_NS);
  g_mutex_clear(&self->lock);
  g_mutex_clear(&self->solution_lock);
  g_free(self->solution);
  g_free(self->solution_syntax);
  g_free(self->worker_command);
  G_OBJECT_CLASS(wpl_client_parent_class)->finalize(object);
}

static void wpl_client_class_init(WplClientClass *class) {
  G_OBJECT_CLASS(class)->finalize = wpl_client_finalize;
}

static void wpl_client_init(WplClient *self) {
  g_mutex_init(&self->lock);
  g_mutex_init(&self->solution_lock);
}

WplClient *wpl_client_new(const char *worker_command) {
  WplClient *self = g_object_new(WPL_TYPE_CLIENT, NULL);
  self->worker_command = g_strdup(worker_command);
  return self;
}
