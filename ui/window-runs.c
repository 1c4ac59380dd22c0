/* Finding the devices, and running what the pickers say, one background job for each run. */
#include "ui/window-private.h"

#include "client/batch.h"
#include "samples/samples.h"
#include "ui/device-page.h"

typedef struct {
  WplClient *client;
  WplRequest *request; /* NULL to list the devices */
} Errand;

static Errand *errand_new(WplClient *client, const WplRequest *request) {
  Errand *errand = g_new(Errand, 1);
  *errand = (Errand){g_object_ref(client), request ? wpl_request_dup(request) : NULL};
  return errand;
}

static void errand_free(void *data) {
  Errand *errand = data;
  g_object_unref(errand->client);
  g_clear_pointer(&errand->request, wpl_request_free);
  g_free(errand);
}

static void *list_devices(void *input, const WplProgress *progress, GCancellable *cancellable,
                          GError **error) {
  return wpl_client_list_devices(((Errand *)input)->client, progress, cancellable, error);
}

static void run_next(WplWindow *self);

static void on_devices(void *owner, void *input, void *result, const GError *error) {
  WplWindow *self = owner;
  g_autoptr(WplDeviceList) none = wpl_device_list_new();
  const WplDeviceList *list = result ? result : none;
  wpl_pickers_set_devices(self->pickers, list);
  adw_bin_set_child(self->device_page, wpl_device_page_new(list));
  if (error)
    wpl_window_show_trouble(self, error->message);
  if (list->no_gpu_reason) {
    g_autofree char *markup = g_markup_printf_escaped(
        "<b>No GPU, so samples run on the CPU.</b> %s", list->no_gpu_reason);
    gtk_label_set_markup(self->no_gpu_label, markup);
    gtk_revealer_set_reveal_child(self->no_gpu_notice, TRUE);
  }

  /* What was asked for before the devices were known is meant for the one now chosen. */
  self->has_devices = true;
  if (!self->queue.requests)
    return;
  g_autoptr(WplRequest) common = wpl_pickers_get_common_request(self->pickers);
  for (size_t i = 0; i < self->queue.requests->len; i++)
    ((WplRequest *)g_ptr_array_index(self->queue.requests, i))->device = g_strdup(common->device);
  run_next(self);
}

void wpl_window_find_devices(WplWindow *self) {
  static const WplJobClass job = {list_devices, errand_free, (GDestroyNotify)wpl_device_list_free,
                                  .on_done = on_devices};
  wpl_job_start(&job, self, errand_new(self->client, NULL), self->lifetime);
}

void wpl_window_clear_queue(WplWindow *self) {
  g_clear_pointer(&self->queue.requests, g_ptr_array_unref);
  g_clear_pointer(&self->queue.runs, g_ptr_array_unref);
}

static const WplRequest *current_request(const WplWindow *self) {
  return g_ptr_array_index(self->queue.requests, self->queue.n_done);
}

static void *run_request(void *input, const WplProgress *progress, GCancellable *cancellable,
                         GError **error) {
  const Errand *errand = input;
  return wpl_client_run(errand->client, errand->request, progress, cancellable);
}

static void on_run_progress(void *owner, const char *stage, double fraction) {
  WplWindow *self = owner;
  const WplRequest *request = current_request(self);
  g_autofree char *text =
      g_strdup_printf("%s, %s: %s", wpl_sample_find(request->sample, NULL)->title,
                      wpl_mode_names[request->mode], stage);
  wpl_window_show_progress(self, text,
                           ((double)self->queue.n_done + fraction) / self->queue.requests->len);
}

static void on_run_done(void *owner, void *input, void *result, const GError *error) {
  WplWindow *self = owner;
  WplQueue *queue = &self->queue;
  wpl_batch_share_work(queue->requests, current_request(self), result);
  const bool is_last = ++queue->n_done == queue->requests->len;
  WplRun *run = result;
  g_ptr_array_add(queue->runs, wpl_run_ref(run));
  if (queue->showing == WPL_SHOW_SWEEP) {
    run->sweep = queue->tag;
    wpl_window_update_sweep(self);
  } else {
    wpl_window_keep_run(self, run);
  }

  /* The table fills in as it goes, unless the user has gone to look at something else. */
  const bool is_on_table =
      wpl_window_is_viewing(self, self->pages) &&
      gtk_stack_get_visible_child(self->pages) == GTK_WIDGET(self->results_page);
  if (queue->showing == WPL_SHOW_TABLE && (queue->n_done == 1 || is_on_table))
    wpl_window_show_results(self, queue->runs, queue->requests->len);
  if (!is_last) {
    run_next(self);
    return;
  }
  if (queue->showing == WPL_SHOW_STACKED) {
    g_clear_pointer(&self->results, g_ptr_array_unref);
    wpl_window_show_runs(self, queue->runs);
  }
  wpl_window_end_activity(self);
}

static void run_next(WplWindow *self) {
  static const WplJobClass job = {run_request, errand_free, wpl_run_unref, on_run_progress,
                                  on_run_done};
  on_run_progress(self, "Starting", 0);
  wpl_job_start(&job, self, errand_new(self->client, current_request(self)), self->activity);
}

/* Takes `requests`. `baseline` may be NULL. */
static void start(WplWindow *self, GPtrArray *requests, WplRun *baseline, WplShowing showing) {
  wpl_window_begin_activity(self, "Looking for devices");
  self->queue = (WplQueue){requests, wpl_runs_new(), 0, showing};
  if (baseline)
    g_ptr_array_add(self->queue.runs, wpl_run_ref(baseline));
  if (self->has_devices)
    run_next(self);
}

/* A second Run while one is under way, as from a double click, changes nothing. */
static bool is_running(const WplWindow *self) {
  return self->queue.requests != NULL;
}

static void run_choices(WplWindow *self, bool in_every_mode) {
  g_autoptr(WplRequest) request = wpl_pickers_get_request(self->pickers);
  if (!request)
    return;
  GPtrArray *requests = wpl_batch_new();
  if (in_every_mode)
    wpl_batch_add_modes(requests, request, WPL_BASIC_MODES | WPL_MODE_BIT(request->mode));
  else
    g_ptr_array_add(requests, g_steal_pointer(&request));
  start(self, requests, NULL, WPL_SHOW_STACKED);
}

static void run_sweep(WplWindow *self) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) requests = wpl_batch_new();
  g_autoptr(WplRequest) base = wpl_pickers_get_request(self->pickers);
  WplSweepRange range;
  if (!base || !wpl_pickers_get_sweep_range(self->pickers, &range))
    return;
  const WplSample *sample = wpl_sample_find(base->sample, NULL);
  range.modes = wpl_modes_for_route(sample, base->route, range.modes);
  if (!wpl_batch_add_sweep(requests, sample, base, &range, &error)) {
    wpl_window_show_trouble(self, error->message);
    return;
  }
  start(self, g_ptr_array_ref(requests), NULL, WPL_SHOW_SWEEP);
  self->queue.tag = (WplSweepTag){wpl_sweep_next_id(), range.axis, requests->len};
}

void wpl_window_run_experiment(WplWindow *self, WplRun *from, const WplRequest *next) {
  if (is_running(self))
    return;
  const bool is_same_device = wpl_pickers_set_request(self->pickers, next, &from->device);
  /* On the axis of a much larger run, the smaller one would be a sliver. */
  const bool stacks = next->size == from->request.size;
  WplRequest *request = wpl_pickers_get_request(self->pickers);
  GPtrArray *requests = wpl_batch_new();
  request->seed = next->seed;

  /* An experiment changes one thing, so on another device its baseline is run again. */
  if (stacks && !is_same_device) {
    WplRequest *again = wpl_request_dup(request);
    again->mode = MAX(from->request.mode, WPL_MODE_PAGEABLE);
    for (WplKnob knob = 0; knob < WPL_N_KNOBS; knob++)
      wpl_knob_set(again, knob, wpl_knob_get(&from->request, knob));
    wpl_knobs_reopen(again);
    again->variant =
        request->variant == WPL_VARIANT_UNKNOWN ? WPL_VARIANT_UNKNOWN : from->request.variant;
    g_ptr_array_add(requests, again);
  }
  g_ptr_array_add(requests, request);
  start(self, requests, stacks && is_same_device ? from : NULL, WPL_SHOW_STACKED);
}

static void act_run(GtkWidget *widget, const char *action, GVariant *parameter) {
  WplWindow *self = WPL_WINDOW(widget);
  if (is_running(self))
    return;
  if (wpl_window_is_viewing(self, self->sweep_page))
    run_sweep(self);
  else
    run_choices(self, g_str_equal(action, "win.compare-modes"));
}

static void act_run_all(GtkWidget *widget, const char *action, GVariant *parameter) {
  WplWindow *self = WPL_WINDOW(widget);
  if (is_running(self))
    return;
  gtk_stack_set_visible_child(self->views, GTK_WIDGET(self->pages));
  g_autoptr(GError) error = NULL;
  g_autoptr(WplRequest) common = wpl_pickers_get_common_request(self->pickers);
  g_autoptr(GPtrArray) requests = wpl_batch_new();
  if (wpl_batch_add_all(requests, common, WPL_BASIC_MODES, NULL, &error))
    start(self, g_steal_pointer(&requests), NULL, WPL_SHOW_TABLE);
  else
    wpl_window_show_trouble(self, error->message);
}

void wpl_window_install_run_actions(GtkWidgetClass *class) {
  gtk_widget_class_install_action(class, "win.run", NULL, act_run);
  gtk_widget_class_install_action(class, "win.compare-modes", NULL, act_run);
  gtk_widget_class_install_action(class, "win.run-all", NULL, act_run_all);
}
