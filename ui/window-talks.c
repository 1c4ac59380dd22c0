/* Leads a lesson or a presentation by its cues, and makes the runs that it wants. */
#include "ui/window-private.h"

#include "model/i18n.h"
#include "ui/projector.h"

static WplTalk *presented_talk(const WplWindow *self) {
  return self->runs_talk ?: self->lesson_talk;
}

void wpl_window_show_talks(WplWindow *self) {
  wpl_lesson_page_show(self->lesson_page, self->lesson_talk);
  if (self->projector)
    wpl_stage_show(WPL_STAGE(gtk_window_get_child(self->projector)), presented_talk(self));
}

void wpl_window_set_talk_notice(WplWindow *self, const char *notice) {
  if (self->projector)
    wpl_stage_set_notice(WPL_STAGE(gtk_window_get_child(self->projector)), notice);
}

/* A lesson is about a GPU, so a recording of one serves it better than the CPU does. */
GPtrArray *wpl_window_batch_for_step(WplWindow *self, const GPtrArray *requests) {
  const WplDeviceChoice *choice = wpl_device_picker_get(wpl_pickers_get_devices(self->pickers));
  const bool is_live = choice && !choice->recording && choice->device.kind != WPL_DEVICE_CPU;
  const bool is_served =
      is_live || (choice && choice->recording && wpl_recording_has(choice->recording, requests));
  const WplRecording *recording = is_served ? NULL : wpl_recording_with(requests);
  const bool is_of_use = choice && (is_served || !choice->recording);
  /* A remote that is not connected has no selector, and must not fall back to its CPU. */
  return wpl_batch_copy(requests, recording   ? recording->selector
                                  : is_of_use ? choice->selector ?: "gpu"
                                              : NULL);
}

static void vary(WplWindow *self, WplTalk *talk, WplVariation variation) {
  const GPtrArray *runs = wpl_talk_runs(talk);
  WplDevicePicker *devices = wpl_pickers_get_devices(self->pickers);
  if (!runs)
    return;
  const WplRun *last = g_ptr_array_index(runs, runs->len - 1);
  if (last->origin != WPL_ORIGIN_RECORDING)
    wpl_device_picker_choose_for(devices, last);
  const WplDeviceChoice *choice = wpl_device_picker_get(devices);
  const WplRecording *recording = wpl_recording_of(last) ?: choice ? choice->recording : NULL;
  g_autoptr(GPtrArray) batch = wpl_vary_runs(runs, variation, recording ? recording->runs : NULL);
  const char *refusal =
      recording ? _("That was not recorded.") : _("This run cannot be changed that way.");
  if (batch)
    wpl_window_run_for_talk(self, talk,
                            wpl_batch_copy(batch, recording ? recording->selector
                                                  : choice  ? choice->selector
                                                            : NULL));
  else if (self->projector)
    wpl_window_set_talk_notice(self, refusal);
  else
    wpl_window_toast(self, refusal);
}

static void take_cue(WplWindow *self, WplTalk *talk, WplCue cue) {
  const GPtrArray *wanted = NULL;
  if (self->queue.requests || !self->has_devices) {
    if (cue == WPL_CUE_BACK)
      wpl_window_end_activity(self);
    return;
  }
  const bool retries = cue == WPL_CUE_VARY + WPL_VARY_NOTHING && wpl_talk_can_retry(talk);
  if (cue < WPL_CUE_LEAVE && !retries) {
    vary(self, talk, (WplVariation)(cue - WPL_CUE_VARY));
    return;
  }
  if (retries)
    wanted = wpl_talk_retry(talk);
  else if (cue == WPL_CUE_NEXT && talk->phase == WPL_PHASE_OVER)
    wpl_window_next_lesson(self);
  else if (cue == WPL_CUE_NEXT)
    wanted = wpl_talk_advance(talk);
  else if (cue == WPL_CUE_BACK)
    wpl_talk_go_back(talk);
  else
    wpl_talk_predict(talk, (int)cue - WPL_CUE_PREDICT);
  wpl_window_show_talks(self);
  if (wanted)
    wpl_window_run_for_talk(self, talk, wpl_window_batch_for_step(self, wanted));
}

void wpl_window_cue_lesson(WplWindow *self, WplCue cue) {
  take_cue(self, self->lesson_talk, cue);
}

void wpl_window_stop_presenting(WplWindow *self) {
  g_autoptr(WplTalk) talk = g_steal_pointer(&self->runs_talk);
  GtkWindow *projector = g_steal_pointer(&self->projector);
  if (!projector)
    return;
  if (talk && self->queue.requests && self->queue.talk == talk)
    wpl_window_end_activity(self);
  wpl_stage_show(WPL_STAGE(gtk_window_get_child(projector)), NULL);
  gtk_window_destroy(projector);
}

static gboolean leave(WplWindow *self) {
  if (self->runs_talk && self->has_varied)
    wpl_window_show_runs(self, self->runs_talk->detour);
  wpl_window_stop_presenting(self);
  gtk_window_present(GTK_WINDOW(self));
  return GDK_EVENT_STOP;
}

static void on_projector_cue(WplWindow *self, WplCue cue) {
  self->has_varied |= cue < WPL_CUE_LEAVE;
  if (cue == WPL_CUE_LEAVE)
    leave(self);
  else
    take_cue(self, presented_talk(self), cue);
}

/* With `runs` NULL, the lesson. Of more runs than fit a slide, it takes the last. */
void wpl_window_present(WplWindow *self, const GPtrArray *runs) {
  g_autoptr(GPtrArray) few = g_ptr_array_new();
  WplStage *stage = wpl_stage_new_for_projector();
  wpl_window_stop_presenting(self);
  for (size_t i = 0; runs && i < runs->len; i++)
    if (i + WPL_MAX_RUNS_IN_A_STEP >= runs->len)
      g_ptr_array_add(few, g_ptr_array_index(runs, i));
  self->runs_talk = runs ? wpl_talk_new_for_runs(few) : NULL;
  self->has_varied = false;
  self->projector = wpl_projector_open(GTK_WINDOW(self), stage);
  g_signal_connect_swapped(stage, "cue", G_CALLBACK(on_projector_cue), self);
  g_signal_connect_swapped(self->projector, "close-request", G_CALLBACK(leave), self);
  wpl_window_show_talks(self);
}

static void act_present(GtkWidget *widget, const char *action, GVariant *parameter) {
  WplWindow *self = WPL_WINDOW(widget);
  if (wpl_window_is_viewing(self, self->kernel_page))
    gtk_widget_activate_action(widget, "win.kernel-details", NULL);
  if (wpl_window_is_viewing(self, self->lesson_page))
    wpl_window_present(self, NULL);
  else if (gtk_stack_get_visible_child(self->pages) == GTK_WIDGET(self->run_page))
    wpl_window_present(self, self->shown);
  else
    wpl_window_run_and_present(self);
}

static void act_explore(GtkWidget *widget, const char *action, GVariant *parameter) {
  WplWindow *self = WPL_WINDOW(widget);
  if (self->lesson_talk && wpl_talk_runs(self->lesson_talk))
    wpl_window_show_runs(self, wpl_talk_runs(self->lesson_talk));
}

void wpl_window_install_talk_actions(GtkWidgetClass *class) {
  gtk_widget_class_install_action(class, "win.present", NULL, act_present);
  gtk_widget_class_install_action(class, "win.explore", NULL, act_explore);
}
