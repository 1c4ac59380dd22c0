#include "ui/pickers.h"

#include "explain/wording.h"
#include "samples/samples.h"
#include "ui/settings.h"
#include "ui/size-picker.h"
#include "ui/widgets.h"

#define GROUP "choices"
#define MAX_BLOCK 1024
#define MAX_TIMEOUT_S 86400

struct _WplPickers {
  GtkBox parent_instance;
  GtkDropDown *device;
  GtkLabel *device_hint;
  GtkDropDown *sample;
  GtkLabel *sample_hint;
  WplSizePicker *size_picker;
  GtkBox *mode_box;
  GtkLabel *mode_hint;
  GtkGrid *options;
  GtkToggleButton *modes[WPL_N_MODES];
  GtkWidget *tuned;
  GtkWidget *block;
  GtkWidget *repeat;
  GtkWidget *timeout;

  GKeyFile *settings;
  WplDeviceList *devices;
  const WplSample *shown_sample; /* the one that the other choices belong to */
};

G_DEFINE_FINAL_TYPE(WplPickers, wpl_pickers, GTK_TYPE_BOX)

static const WplDevice *device_at(const WplPickers *self, size_t index) {
  return self->devices && index < self->devices->devices->len
             ? &g_array_index(self->devices->devices, WplDevice, index)
             : NULL;
}

static const WplDevice *chosen_device(const WplPickers *self) {
  return device_at(self, gtk_drop_down_get_selected(self->device));
}

/* A GPU's number may change between boots; its UUID does not. */
static const char *identity_of(const WplDevice *device) {
  return device->kind == WPL_DEVICE_CPU ? "cpu" : device->uuid;
}

static void choose_device(WplPickers *self, const char *identity) {
  for (guint i = 0; identity && device_at(self, i); i++)
    if (g_strcmp0(identity_of(device_at(self, i)), identity) == 0)
      gtk_drop_down_set_selected(self->device, i);
}

static WplMode chosen_mode(const WplPickers *self) {
  for (WplMode mode = 0; mode < WPL_N_MODES; mode++)
    if (gtk_toggle_button_get_active(self->modes[mode]))
      return mode;
  return WPL_MODE_PAGEABLE;
}

static int64_t value_of(GtkWidget *spin) {
  gtk_spin_button_update(GTK_SPIN_BUTTON(spin));
  return gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(spin));
}

static void set_value(GtkWidget *spin, int64_t value) {
  gtk_spin_button_set_value(GTK_SPIN_BUTTON(spin), (double)value);
}

static void explain_choices(WplPickers *self) {
  const WplDevice *device = chosen_device(self);
  const WplModeInfo *mode = &wpl_modes[chosen_mode(self)];
  gtk_label_set_text(self->mode_hint,
                     device && device->kind == WPL_DEVICE_CPU ? mode->on_cpu : mode->on_gpu);
  if (device) {
    g_autofree char *description = wpl_device_describe(device);
    gtk_label_set_text(self->device_hint, description);
  }
}

static int64_t default_block(const WplPickers *self, bool tuned) {
  return wpl_sample_default_block(self->shown_sample,
                                  tuned ? WPL_VARIANT_TUNED : WPL_VARIANT_SIMPLE);
}

static bool is_tuned(const WplPickers *self) {
  return gtk_switch_get_active(GTK_SWITCH(self->tuned));
}

/* A block size that was left at one kernel's default follows to the other's. */
static void on_kernel_changed(WplPickers *self) {
  if (self->shown_sample && value_of(self->block) == default_block(self, !is_tuned(self)))
    set_value(self->block, default_block(self, is_tuned(self)));
}

static void remember_sample(WplPickers *self) {
  const char *group = self->shown_sample->name;
  if (wpl_size_picker_get(self->size_picker) != WPL_UNKNOWN)
    g_key_file_set_int64(self->settings, group, "size", wpl_size_picker_get(self->size_picker));
  g_key_file_set_string(self->settings, group, "mode", wpl_mode_names[chosen_mode(self)]);
  g_key_file_remove_key(self->settings, group, "block", NULL);
  if (self->shown_sample->default_block > 0 &&
      value_of(self->block) != default_block(self, is_tuned(self)))
    g_key_file_set_int64(self->settings, group, "block", value_of(self->block));
}

static void show_sample(WplPickers *self, const WplSample *sample) {
  GKeyFile *settings = self->settings;
  const int mode =
      wpl_settings_get_choice(settings, sample->name, "mode", wpl_mode_names, sample->default_mode);
  self->shown_sample = sample;
  gtk_label_set_text(self->sample_hint, sample->summary);
  wpl_size_picker_set(
      self->size_picker, sample,
      wpl_settings_get_int(settings, sample->name, "size", 1, INT64_MAX, sample->default_size));
  gtk_toggle_button_set_active(self->modes[mode], TRUE);
  set_value(self->block, wpl_settings_get_int(settings, sample->name, "block", 1, MAX_BLOCK,
                                              default_block(self, is_tuned(self))));
  gtk_widget_set_sensitive(self->block, sample->default_block > 0);
  gtk_widget_set_sensitive(self->tuned, sample->has_tuned_kernel);
  explain_choices(self);
}

static void on_sample_changed(WplPickers *self) {
  if (!self->settings)
    return;
  if (self->shown_sample)
    remember_sample(self);
  show_sample(self, wpl_samples[gtk_drop_down_get_selected(self->sample)]);
}

static void choose_sample(WplPickers *self, const WplSample *sample) {
  for (guint i = 0; wpl_samples[i]; i++)
    if (wpl_samples[i] == sample)
      gtk_drop_down_set_selected(self->sample, i);
}

void wpl_pickers_restore(WplPickers *self, GKeyFile *settings) {
  g_autofree char *name = g_key_file_get_string(settings, GROUP, "sample", NULL);
  choose_sample(self, wpl_sample_find(name, NULL) ?: wpl_first_sample);

  gtk_switch_set_active(GTK_SWITCH(self->tuned),
                        wpl_settings_get_choice(settings, GROUP, "kernel", wpl_variant_names,
                                                WPL_VARIANT_SIMPLE) == WPL_VARIANT_TUNED);
  self->settings = g_key_file_ref(settings);
  on_sample_changed(self);
  set_value(self->repeat, wpl_settings_get_int(settings, GROUP, "repeat", 0, WPL_MAX_REPEAT, 0));
  set_value(self->timeout, wpl_settings_get_int(settings, GROUP, "timeout", 1, MAX_TIMEOUT_S,
                                                (int64_t)WPL_DEFAULT_TIMEOUT_S));
}

void wpl_pickers_remember(WplPickers *self) {
  g_autoptr(WplRequest) common = wpl_pickers_get_common_request(self);
  const WplDevice *device = chosen_device(self);
  /* With only the CPU on offer, nobody chose it, and a GPU that comes back should be used. */
  if (device && device_at(self, 1) && identity_of(device))
    g_key_file_set_string(self->settings, GROUP, "device", identity_of(device));
  g_key_file_set_string(self->settings, GROUP, "sample", self->shown_sample->name);
  g_key_file_set_string(self->settings, GROUP, "kernel", wpl_variant_names[common->variant]);
  g_key_file_set_int64(self->settings, GROUP, "repeat", value_of(self->repeat));
  g_key_file_set_int64(self->settings, GROUP, "timeout", value_of(self->timeout));
  remember_sample(self);
}

void wpl_pickers_set_devices(WplPickers *self, const WplDeviceList *list) {
  g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
  g_autofree char *remembered = g_key_file_get_string(self->settings, GROUP, "device", NULL);
  g_clear_pointer(&self->devices, wpl_device_list_free);
  self->devices = wpl_device_list_new();

  for (size_t i = 0; i < list->devices->len; i++) {
    const WplDevice *device = &g_array_index(list->devices, WplDevice, i);
    const bool needs_number = list->devices->len > 2 && device->kind == WPL_DEVICE_CUDA;
    g_autofree char *title = wpl_device_title(device);
    wpl_device_copy(wpl_device_list_add(self->devices), device);
    gtk_string_list_take(titles,
                         needs_number ? g_strdup_printf("%zu: %s", i, title) : g_strdup(title));
  }
  gtk_drop_down_set_model(self->device, G_LIST_MODEL(titles));
  gtk_widget_set_sensitive(GTK_WIDGET(self->device), list->devices->len > 0);
  gtk_label_set_text(self->device_hint, "No device can be reached.");
  choose_device(self, remembered);
  explain_choices(self);
}

WplRequest *wpl_pickers_get_common_request(WplPickers *self) {
  g_auto(WplRequest) request;
  wpl_request_init(&request);
  request.device = chosen_device(self) ? wpl_device_selector(chosen_device(self)) : NULL;
  request.variant = is_tuned(self) ? WPL_VARIANT_TUNED : WPL_VARIANT_SIMPLE;
  request.repeat = value_of(self->repeat) ?: WPL_UNKNOWN;
  request.timeout_s = (double)value_of(self->timeout);
  return wpl_request_dup(&request);
}

WplRequest *wpl_pickers_get_request(WplPickers *self) {
  if (wpl_size_picker_get(self->size_picker) == WPL_UNKNOWN) {
    gtk_widget_child_focus(GTK_WIDGET(self->size_picker), GTK_DIR_TAB_FORWARD);
    gtk_widget_error_bell(GTK_WIDGET(self));
    return NULL;
  }
  WplRequest *request = wpl_pickers_get_common_request(self);
  request->size = wpl_size_picker_get(self->size_picker);
  request->mode = chosen_mode(self);
  request->block = value_of(self->block);
  wpl_sample_adapt_request(self->shown_sample, request);
  return request;
}

bool wpl_pickers_set_request(WplPickers *self, const WplRequest *request, const WplDevice *device) {
  choose_device(self, identity_of(device));
  choose_sample(self, wpl_sample_find(request->sample, NULL));
  wpl_size_picker_set(self->size_picker, self->shown_sample, request->size);
  if (request->mode != WPL_MODE_UNKNOWN)
    gtk_toggle_button_set_active(self->modes[request->mode], TRUE);
  if (request->variant != WPL_VARIANT_UNKNOWN)
    gtk_switch_set_active(GTK_SWITCH(self->tuned), request->variant == WPL_VARIANT_TUNED);
  if (request->block > 0)
    set_value(self->block, request->block);

  const WplDevice *chosen = chosen_device(self);
  return chosen && g_strcmp0(identity_of(chosen), identity_of(device)) == 0 &&
         g_strcmp0(chosen->name, device->name) == 0;
}

/* A repetition count of 0 reads "Auto". */

static gboolean on_repeat_output(GtkSpinButton *spin) {
  const bool automatic = gtk_spin_button_get_value_as_int(spin) == 0;
  if (automatic)
    gtk_editable_set_text(GTK_EDITABLE(spin), "Auto");
  return automatic;
}

static int on_repeat_input(GtkSpinButton *spin, double *value) {
  *value = g_ascii_strtod(gtk_editable_get_text(GTK_EDITABLE(spin)), NULL);
  return TRUE;
}

static GtkWidget *add_option(WplPickers *self, int row, const char *name, GtkWidget *control,
                             const char *explanation) {
  GtkWidget *label = wpl_label_new(name, NULL);
  gtk_widget_set_hexpand(label, TRUE);
  gtk_widget_set_halign(control, GTK_IS_SWITCH(control) ? GTK_ALIGN_END : GTK_ALIGN_FILL);
  gtk_widget_set_tooltip_text(label, explanation);
  gtk_widget_set_tooltip_text(control, explanation);
  gtk_widget_set_name(control, name);
  wpl_widget_set_name_for_readers(control, name);
  if (GTK_IS_SPIN_BUTTON(control))
    g_object_set(control, "width-chars", 5, "max-width-chars", 5, NULL);
  gtk_grid_attach(self->options, label, 0, row, 1, 1);
  gtk_grid_attach(self->options, control, 1, row, 1, 1);
  return control;
}

static void add_options(WplPickers *self) {
  self->tuned = add_option(self, 0, "Tuned kernel", gtk_switch_new(),
                           "Each thread loads 16 bytes at a time, not one element");
  self->block = add_option(self, 1, "Block size", gtk_spin_button_new_with_range(1, MAX_BLOCK, 1),
                           "Threads in each block");
  self->repeat =
      add_option(self, 2, "Repetitions", gtk_spin_button_new_with_range(0, WPL_MAX_REPEAT, 1),
                 "How often the work is timed. Auto is 1 to 21, by how long it takes");
  self->timeout =
      add_option(self, 3, "Time-out", gtk_spin_button_new_with_range(1, MAX_TIMEOUT_S, 1),
                 "Seconds after which a run is stopped");
  g_signal_connect_swapped(self->tuned, "notify::active", G_CALLBACK(on_kernel_changed), self);
  gtk_spin_button_set_numeric(GTK_SPIN_BUTTON(self->repeat), FALSE);
  g_signal_connect(self->repeat, "output", G_CALLBACK(on_repeat_output), NULL);
  g_signal_connect(self->repeat, "input", G_CALLBACK(on_repeat_input), NULL);
}

static void add_modes(WplPickers *self) {
  for (WplMode mode = 0; mode < WPL_N_MODES; mode++) {
    self->modes[mode] =
        g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", wpl_modes[mode].title, "tooltip-text",
                     wpl_modes[mode].on_gpu, "group", mode > 0 ? self->modes[0] : NULL, NULL);
    gtk_box_append(self->mode_box, GTK_WIDGET(self->modes[mode]));
    g_signal_connect_swapped(self->modes[mode], "toggled", G_CALLBACK(explain_choices), self);
  }
}

/* A long device name must not widen the sidebar. */
static void set_up_title(GtkListItemFactory *factory, GtkListItem *item) {
  GtkWidget *label = wpl_line_new("", NULL);
  GtkExpression *row = gtk_property_expression_new(GTK_TYPE_LIST_ITEM, NULL, "item");
  g_object_set(label, "max-width-chars", 1, "hexpand", TRUE, NULL);
  gtk_expression_bind(gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, row, "string"), label,
                      "label", item);
  gtk_list_item_set_child(item, label);
}

static void wpl_pickers_init(WplPickers *self) {
  g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
  g_autoptr(GtkListItemFactory) short_titles = gtk_signal_list_item_factory_new();
  gtk_widget_init_template(GTK_WIDGET(self));
  add_modes(self);
  add_options(self);

  g_signal_connect(short_titles, "setup", G_CALLBACK(set_up_title), NULL);
  gtk_drop_down_set_list_factory(self->device, gtk_drop_down_get_factory(self->device));
  gtk_drop_down_set_factory(self->device, short_titles);
  for (size_t i = 0; wpl_samples[i]; i++)
    gtk_string_list_append(titles, wpl_samples[i]->title);
  gtk_drop_down_set_model(self->sample, G_LIST_MODEL(titles));
}

static void wpl_pickers_dispose(GObject *object) {
  WplPickers *self = WPL_PICKERS(object);
  g_clear_pointer(&self->settings, g_key_file_unref);
  g_clear_pointer(&self->devices, wpl_device_list_free);
  if (self->device)
    g_signal_handlers_disconnect_by_data(self->device, self);
  gtk_widget_dispose_template(GTK_WIDGET(self), WPL_TYPE_PICKERS);
  G_OBJECT_CLASS(wpl_pickers_parent_class)->dispose(object);
}

static void wpl_pickers_class_init(WplPickersClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = wpl_pickers_dispose;
  g_type_ensure(WPL_TYPE_SIZE_PICKER);
  gtk_widget_class_set_template_from_resource(widget_class, WPL_RESOURCE("pickers.ui"));
  gtk_widget_class_bind_template_child(widget_class, WplPickers, device);
  gtk_widget_class_bind_template_child(widget_class, WplPickers, device_hint);
  gtk_widget_class_bind_template_child(widget_class, WplPickers, sample);
  gtk_widget_class_bind_template_child(widget_class, WplPickers, sample_hint);
  gtk_widget_class_bind_template_child(widget_class, WplPickers, size_picker);
  gtk_widget_class_bind_template_child(widget_class, WplPickers, mode_box);
  gtk_widget_class_bind_template_child(widget_class, WplPickers, mode_hint);
  gtk_widget_class_bind_template_child(widget_class, WplPickers, options);
  gtk_widget_class_bind_template_callback(widget_class, explain_choices);
  gtk_widget_class_bind_template_callback(widget_class, on_sample_changed);
}
