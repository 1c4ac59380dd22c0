#include "client/simulation-watch.h"

#include "base/units.h"

#include <signal.h>

#define LOOK_INTERVAL_MS 100
#define LONG_LAUNCH_NS (1200 * WPL_NS_PER_MS)
#define TELLING_INTERVAL_NS (10 * WPL_NS_PER_S)
#define GRACE_NS (3 * WPL_NS_PER_S)

typedef struct {
  GSubprocess *process;
  const WplSimulationState *state;
  int64_t timeout_ns;
  WplSimulationListener listener;
  GCancellable *cancellable;
  int64_t start_ns;
  int64_t told_ns;    /* 0 until something is */
  int64_t moved_ns;   /* when a launch was last seen to get on */
  double fraction;    /* as it was then */
  int64_t stopped_ns; /* when the program was asked to stop */
  WplStop stop;
  bool has_ended;
} Watch;

char *wpl_simulation_kernel(const WplSimulationState *state) {
  g_autofree char *name = g_strndup(state->kernel, sizeof state->kernel);
  return g_utf8_make_valid(name, -1);
}

static WplText progress_text(const Watch *watch, int64_t launch_ns) {
  g_autofree char *kernel = wpl_simulation_kernel(watch->state);
  if (launch_ns < LONG_LAUNCH_NS && watch->state->n_launches == 0)
    return wpl_text_printf("%s", _("The host’s code is running, and no launch has ended yet."));
  if (launch_ns < LONG_LAUNCH_NS)
    return wpl_format_plural(watch->state->n_launches, "%s launch is simulated so far.",
                             "%s launches are simulated so far.");
  const double left_ns = (double)launch_ns * (1 - watch->fraction) / watch->fraction;
  if (!(left_ns >= 0 && left_ns < 1e18))
    return wpl_text_printf(_("%.60s has run for %s and finished no block. Its loop may never end."),
                           kernel, wpl_format_time(launch_ns).text);
  return wpl_text_printf(_("%.60s is %s done, with about %s to go."), kernel,
                         wpl_format_share(watch->fraction).text,
                         wpl_format_time((int64_t)left_ns).text);
}

/* Whole lines, since the program writes to the same terminal. */
static void tell_progress(Watch *watch, int64_t now_ns, int64_t launch_ns) {
  const bool is_due = now_ns - (watch->told_ns ?: watch->start_ns) >= TELLING_INTERVAL_NS;
  wpl_progress_report(watch->listener.progress, progress_text(watch, launch_ns).text,
                      watch->fraction);
  if (!watch->listener.tell || (!is_due && (watch->told_ns || launch_ns < LONG_LAUNCH_NS)))
    return;
  watch->listener.tell(progress_text(watch, launch_ns).text);
  if (!watch->told_ns)
    watch->listener.tell(
        _("A smaller size shows the same faults and patterns sooner, and --checks=none is "
          "quicker. Ctrl+C keeps what was counted."));
  watch->told_ns = now_ns;
}

static WplStop reason_to_stop(const Watch *watch, int64_t now_ns) {
  if (g_cancellable_is_cancelled(watch->cancellable))
    return WPL_STOP_CANCELLED;
  if (watch->timeout_ns > 0)
    return now_ns - watch->start_ns >= watch->timeout_ns ? WPL_STOP_TIMED_OUT : WPL_STOP_NONE;
  return now_ns - watch->moved_ns >= WPL_STALL_LIMIT_S * WPL_NS_PER_S ? WPL_STOP_STALLED
                                                                      : WPL_STOP_NONE;
}

static gboolean look(void *data) {
  Watch *watch = data;
  const int64_t launch_start_ns = watch->state->launch_start_ns;
  const double fraction = watch->state->fraction;
  const int64_t now_ns = wpl_now_ns();
  watch->moved_ns = !launch_start_ns || fraction != watch->fraction
                        ? now_ns
                        : MAX(watch->moved_ns, launch_start_ns);
  watch->fraction = fraction;
  if (watch->stop != WPL_STOP_NONE) {
    if (now_ns - watch->stopped_ns >= GRACE_NS)
      g_subprocess_force_exit(watch->process);
  } else if ((watch->stop = reason_to_stop(watch, now_ns)) != WPL_STOP_NONE) {
    watch->stopped_ns = now_ns;
    g_subprocess_send_signal(watch->process, SIGTERM);
  } else if (launch_start_ns) {
    tell_progress(watch, now_ns, now_ns - launch_start_ns);
  }
  return G_SOURCE_CONTINUE;
}

static void on_end(GObject *process, GAsyncResult *result, void *watch) {
  ((Watch *)watch)->has_ended = true;
}

WplStop wpl_simulation_watch(GSubprocess *process, const WplSimulationState *state,
                             int64_t timeout_ns, WplSimulationListener listener,
                             GCancellable *cancellable) {
  Watch watch = {process, state, timeout_ns, listener, cancellable, wpl_now_ns()};
  g_autoptr(GMainContext) context = g_main_context_new();
  g_autoptr(GSource) timer = g_timeout_source_new(LOOK_INTERVAL_MS);
  g_main_context_push_thread_default(context);
  g_source_set_callback(timer, look, &watch, NULL);
  g_source_attach(timer, context);
  g_subprocess_wait_async(process, NULL, on_end, &watch);
  while (!watch.has_ended)
    g_main_context_iteration(context, TRUE);
  g_source_destroy(timer);
  g_main_context_pop_thread_default(context);
  /* A terminal's Ctrl+C reaches the program by itself. */
  const bool was_typed =
      g_subprocess_get_if_signaled(process) && g_subprocess_get_term_sig(process) == SIGINT;
  return watch.stop == WPL_STOP_NONE && was_typed ? WPL_STOP_CANCELLED : watch.stop;
}
