/* warpline-worker: takes requests on stdin and answers on stdout, as lines of JSON. */
#include "base/i18n.h"
#include "config.h"
#include "engine/user-kernel-request.h"
#include "engine/user-kernel-runner.h"
#include "exercises/catalog.h"
#include "formats/protocol.h"
#include "kernel/nvrtc.h"
#include "kernel/simulator-build.h"
#include "kernel/syntax-dump.h"
#include "worker/machine.h"

#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

/* Each report wakes the other process, so short runs send none while they are timed. */
#define PROGRESS_INTERVAL_NS (100 * WPL_NS_PER_MS)

/* How long work may go on after stdin has closed. It lets `echo REQUEST | warpline-worker`
 * answer what is quick, and still stops an endless kernel soon. */
#define GRACE_US (300 * G_TIME_SPAN_MILLISECOND)

typedef struct {
  WplSink *out;
  WplMachine *machine;
  WplSolver *solver;
  GAsyncQueue *lines; /* an empty one is the end */
  atomic_bool leaving;
  int64_t last_report_ns;
} Worker;

static void send(Worker *worker, WplMessage message) {
  if (!wpl_message_send(worker->out, &message, NULL))
    _exit(EXIT_FAILURE); /* nobody is listening */
}

static void report(void *data, const char *stage, double fraction) {
  Worker *worker = data;
  g_autofree char *text = g_strdup(stage);
  send(worker, (WplMessage){WPL_MESSAGE_PROGRESS, .stage = text, .fraction = fraction});
  worker->last_report_ns = wpl_now_ns();
}

/* Any other stage may be long and silent, so only these are ever left out. */
static void report_now_and_then(void *data, const char *stage, double fraction) {
  const Worker *worker = data;
  if (wpl_now_ns() - worker->last_report_ns >= PROGRESS_INTERVAL_NS)
    report(data, stage, fraction);
}

static WplRun *run_request(Worker *worker, const WplRequest *request) {
  g_autoptr(GError) error = NULL;
  g_autoptr(WplRun) started = wpl_run_new(request);
  const WplSample *sample = wpl_sample_or_exercise_find(request->sample, &error);
  WplBackend *backend = NULL;

  if (sample && wpl_sample_complete_request(sample, &started->request, &error))
    backend = wpl_machine_choose(worker->machine, request->device, &error);
  if (!backend) {
    wpl_run_stamp(started);
    wpl_run_set_error(started, error);
    return g_steal_pointer(&started);
  }

  /* Should this process die, the other can still say what was running where. */
  wpl_device_copy(&started->device, &backend->device);
  send(worker, (WplMessage){WPL_MESSAGE_STARTED, .run = started});
  WplRun *run = wpl_run_sample(backend, sample, &started->request,
                               &(WplProgress){report, worker, report_now_and_then});
  if (!request->device)
    run->no_gpu_reason = g_strdup(wpl_machine_no_gpu_reason(worker->machine));
  return run;
}

/* With no GPU, the simulator stands in unless a device was named. */
static WplBackend *choose_for_source(Worker *worker, const WplMessage *question, GError **error) {
  const char *device = question->request->device;
  g_autoptr(GError) no_device = NULL;
  g_autoptr(GError) no_clang = NULL;
  WplBackend *backend = wpl_machine_choose(worker->machine, device ?: "gpu", &no_device);
  if (backend && backend->device.kind != WPL_DEVICE_CPU)
    return backend;
  if (!device && question->knows_simulator && wpl_can_build_for_simulator(&no_clang))
    return wpl_machine_choose(worker->machine, "simulator", error);
  wpl_set_error(error, WPL_CAUSE_NO_DEVICE, "%s%s%s",
                backend ? _("A kernel of your own runs only on a GPU, or in the simulator.")
                        : no_device->message,
                no_clang ? " " : "", no_clang ? no_clang->message : "");
  return NULL;
}

/* Without NVRTC, clang can still check a source, unless that is for a GPU that was named. */
static const WplDevice *choose_target(Worker *worker, const WplRequest *request,
                                      const WplBackend *backend) {
  const bool takes_any = !request->device || g_ascii_strcasecmp(request->device, "cpu") == 0;
  if (request->source.is_check_only && takes_any && !(backend && backend->class->simulate) &&
      !wpl_nvrtc_is_installed() && wpl_can_build_for_simulator(NULL))
    backend = wpl_machine_choose(worker->machine, "simulator", NULL);
  return backend ? &backend->device : NULL;
}

/* A source is compiled even where it cannot be run, since its faults come first. */
static WplRun *run_source(Worker *worker, const WplMessage *question) {
  g_autoptr(GError) error = NULL;
  const WplRequest *request = question->request;
  WplRun *run = wpl_run_new(request);
  WplBackend *backend = choose_for_source(worker, question, &error);
  report(worker, _("Compiling"), 0);
  g_autoptr(WplAnswer) answer =
      wpl_user_kernel_prepare(worker->solver, run, choose_target(worker, request, backend));
  if (answer && request->source.is_check_only) {
    run->message = g_strdup(_("It compiles, and its parameters fit. It was not run."));
  } else if (answer && !backend) {
    g_prefix_error(&error, _("It compiles, but was not run. "));
    wpl_run_set_error(run, error);
  } else if (answer) {
    wpl_device_copy(&run->device, &backend->device);
    if (!request->device)
      run->no_gpu_reason = g_strdup(wpl_machine_no_gpu_reason(worker->machine));
    send(worker, (WplMessage){WPL_MESSAGE_STARTED, .run = run});
    wpl_user_kernel_measure(worker->solver, answer, backend, run,
                            question->focus.path ? &question->focus : NULL,
                            &(WplProgress){report, worker, report_now_and_then});
  }
  return run;
}

static void reply(Worker *worker, const GString *line) {
  g_autoptr(GError) error = NULL;
  g_autoptr(WplMessage) message = wpl_message_parse(line->str, line->len, &error);
  g_autoptr(WplRun) run = NULL;

  if (message && message->type == WPL_MESSAGE_ASK_DEVICES) {
    g_autoptr(WplDeviceList) devices = wpl_machine_list(worker->machine, message->knows_simulator);
    send(worker, (WplMessage){WPL_MESSAGE_DEVICES, .devices = devices});
    return;
  }
  if (message && message->type == WPL_MESSAGE_ASK_RUN) {
    run = wpl_request_is_kernel(message->request) ? run_source(worker, message)
                                                  : run_request(worker, message->request);
  } else {
    g_autoptr(GError) refusal =
        g_error_new(WPL_ERROR, WPL_CAUSE_BAD_REQUEST, _("The worker cannot read the request: %s."),
                    error ? error->message : _("it is not a request"));
    run = wpl_run_new(NULL);
    wpl_run_set_error(run, refusal);
  }
  send(worker, (WplMessage){WPL_MESSAGE_RUN, .run = run});
  /* Another text is likely to follow, except in a marking. */
  const WplSourceRequest *source = message && message->request ? &message->request->source : NULL;
  if (source && source->text && !source->syntax && !source->is_one_case)
    wpl_syntax_dump_get_ready();
}

/* Ends the process once stdin closes, even in the middle of a kernel or a stuck driver call. */
static void *watch_stdin(void *data) {
  Worker *worker = data;
  char *line = NULL;
  size_t capacity = 0;
  for (ssize_t length; (length = getline(&line, &capacity, stdin)) > 0;)
    g_async_queue_push(worker->lines, g_string_new_len(line, length));
  free(line);
  g_async_queue_push(worker->lines, g_string_new(NULL));

  for (gulong waited_us = 0; !worker->leaving; waited_us += 1000) {
    if (waited_us >= GRACE_US)
      _exit(EXIT_SUCCESS);
    g_usleep(1000);
  }
  return NULL;
}

/* If memory runs out all the same, the kernel should end this process and no other. */
static void volunteer_for_oom(void) {
  const int fd = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
  if (fd < 0)
    return;
  if (write(fd, "1000", 4) < 0)
    g_debug("The OOM score stays as it is");
  close(fd);
}

static int describe(const char *argument) {
  if (g_str_equal(argument, "--version")) {
    printf("warpline-worker %s (protocol %d)\n", WPL_VERSION, WPL_PROTOCOL_VERSION);
    return EXIT_SUCCESS;
  }
  const bool asked = g_str_equal(argument, "--help");
  fputs(_("warpline-worker runs samples for warpline, which starts it. It takes no arguments.\n"),
        asked ? stdout : stderr);
  return asked ? EXIT_SUCCESS : 2;
}

int main(int argc, char **argv) {
  wpl_i18n_start();
  if (argc > 1)
    return describe(argv[1]);

  /* The protocol moves to a private descriptor, so that a kernel's printf cannot land in it. */
  const int protocol_fd = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  if (protocol_fd < 0 || dup2(STDERR_FILENO, STDOUT_FILENO) < 0) {
    perror("warpline-worker: stdout");
    return EXIT_FAILURE;
  }
  signal(SIGPIPE, SIG_IGN);
  volunteer_for_oom();

  Worker worker = {.out = wpl_sink_new_for_fd(protocol_fd),
                   .machine = wpl_machine_new(),
                   .solver = wpl_solver_new(),
                   .lines = g_async_queue_new()};
  GThread *watcher = g_thread_new("stdin", watch_stdin, &worker);
  send(&worker, (WplMessage){.type = WPL_MESSAGE_HELLO});
  for (;;) {
    g_autoptr(GString) line = g_async_queue_pop(worker.lines);
    if (line->len == 0)
      break;
    reply(&worker, line);
  }

  worker.leaving = true;
  g_thread_join(watcher);
  wpl_syntax_dump_stand_down();
  wpl_machine_free(worker.machine);
  wpl_solver_free(worker.solver);
  wpl_sink_free(worker.out);
  g_async_queue_unref(worker.lines);
  return EXIT_SUCCESS;
}
