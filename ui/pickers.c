#include "ui/pickers.h"

#include "explain/wording.h"
#include "samples/samples.h"
#include "ui/options-picker.h"
#include "ui/settings.h"
#include "ui/size-picker.h"
#include "ui/sweep-picker.h"
#include "ui/widgets.h"

#define GROUP "choices"

struct _WplPickers {
  GtkBox parent_instance;
  GtkDropDown *device;
  GtkLabel *device_hint;
  GtkDropDown *sample;
  GtkLabel *sample_hint;
  WplSizePicker *size_picker;
  WplSweepPicker *sweep_picker;
  GtkWidget *memory;
  GtkBox *mode_box;
  GtkLabel *mode_hint;
  WplOptionsPicker *options;
  GtkToggleButton *modes[WPL_N_MODES];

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

/* What a sweep varies is not chosen here, and neither is its mode. */
static void show_what_applies(WplPickers *self) {
  const bool is_sweep = gtk_widget_get_visible(GTK_WIDGET(self->sweep_picker));
  const WplAxis axis = is_sweep ? wpl_sweep_picker_get_axis(self->sweep_picker) : WPL_AXIS_UNKNOWN;
  if (!self->shown_sample)
    return;
  gtk_widget_set_visible(self->memory, !is_sweep);
  gtk_widget_set_visible(GTK_WIDGET(self->size_picker), axis != WPL_AXIS_SIZE);
  wpl_options_picker_set_context(self->options, self->shown_sample,
                                 is_sweep ? WPL_MODE_UNKNOWN : chosen_mode(self), axis);
  explain_choices(self);
}

void wpl_pickers_show_sweep(WplPickers *self, bool is_sweep) {
  gtk_widget_set_visible(GTK_WIDGET(self->sweep_picker), is_sweep);
  show_what_applies(self);
}

bool wpl_pickers_get_sweep_range(WplPickers *self, WplSweepRange *range) {
  return wpl_sweep_picker_get(self->sweep_picker, range);
}

static void remember_sample(WplPickers *self) {
  const char *group = self->shown_sample->name;
  if (wpl_size_picker_get(self->size_picker) != WPL_UNKNOWN)
    g_key_file_set_int64(self->settings, group, "size", wpl_size_picker_get(self->size_picker));
  g_key_file_set_string(self->settings, group, "mode", wpl_mode_names[chosen_mode(self)]);
  wpl_options_picker_remember(self->options, self->settings);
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
  wpl_sweep_picker_set_sample(self->sweep_picker, sample);
  show_what_applies(self);
  wpl_options_picker_restore(self->options, settings);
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
  self->settings = g_key_file_ref(settings);
  on_sample_changed(self);
}

void wpl_pickers_remember(WplPickers *self) {
  const WplDevice *device = chosen_device(self);
  /* With only the CPU on offer, nobody chose it, and a GPU that comes back should be used. */
  if (device && device_at(self, 1) && identity_of(device))
    g_key_file_set_string(self->settings, GROUP, "device", identity_of(device));
  g_key_file_set_string(self->settings, GROUP, "sample", self->shown_sample->name);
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
  wpl_options_picker_get(self->options, &request);
  request.block = WPL_UNKNOWN;
  return wpl_request_dup(&request);
}

WplRequest *wpl_pickers_get_request(WplPickers *self) {
  if (gtk_widget_get_visible(GTK_WIDGET(self->size_picker)) &&
      wpl_size_picker_get(self->size_picker) == WPL_UNKNOWN) {
    gtk_widget_child_focus(GTK_WIDGET(self->size_picker), GTK_DIR_TAB_FORWARD);
    gtk_widget_error_bell(GTK_WIDGET(self));
    return NULL;
  }
  WplRequest *request = wpl_pickers_get_common_request(self);
  request->size = wpl_size_picker_get(self->size_picker);
  request->mode = gtk_widget_get_visible(self->memory) ? chosen_mode(self) : WPL_MODE_UNKNOWN;
  wpl_options_picker_get(self->options, request);
  wpl_sample_adapt_request(self->shown_sample, request);
  return request;
}

bool wpl_pickers_set_request(WplPickers *self, const WplRequest *request, const WplDevice *device) {
  choose_device(self, identity_of(device));
  choose_sample(self, wpl_sample_find(request->sample, NULL));
  wpl_size_picker_set(self->size_picker, self->shown_sample, request->size);
  if (request->mode != WPL_MODE_UNKNOWN)
    gtk_toggle_button_set_active(self->modes[request->mode], TRUE);
  wpl_options_picker_set(self->options, request);

  const WplDevice *chosen = chosen_device(self);
  return chosen && g_strcmp0(identity_of(chosen), identity_of(device)) == 0 &&
         g_strcmp0(chosen->name, device->name) == 0;
}

static void on_mode_toggled(WplPickers *self, GtkToggleButton *button) {
  if (gtk_toggle_button_get_active(button))
    show_what_applies(self);
}

static void add_modes(WplPickers *self) {
  wpl_mode_buttons_add(self->mode_box, self->modes);
  for (WplMode mode = 0; mode < WPL_N_MODES; mode++) {
    gtk_toggle_button_set_group(self->modes[mode], mode > 0 ? self->modes[0] : NULL);
    g_signal_connect_swapped(self->modes[mode], "toggled", G_CALLBACK(on_mode_toggled), self);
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
  g_type_ensure(WPL_TYPE_OPTIONS_PICKER);
  g_type_ensure(WPL_TYPE_SIZE_PICKER);
  g_type_ensure(WPL_TYPE_SWEEP_PICKER);
  gtk_widget_class_set_template_from_resource(widget_class, WPL_RESOURCE("pickers.ui"));
  gtk_widget_class_bind_template_child(widget_class, WplPickers, device);
  gtk_widget_class_bind_template_child(widget_class, WplPickers, device_hint);
  gtk_widget_class_bind_template_child(widget_class, WplPickers, sample);
  gtk_widget_class_bind_template_child(widget_class, WplPickers, sample_hint);
  gtk_widget_class_bind_template_child(widget_class, WplPickers, size_picker);
  gtk_widget_class_bind_template_child(widget_class, WplPickers, sweep_picker);
  gtk_widget_class_bind_template_child(widget_class, WplPickers, memory);
  gtk_widget_class_bind_template_child(widget_class, WplPickers, mode_box);
  gtk_widget_class_bind_template_child(widget_class, WplPickers, mode_hint);
  gtk_widget_class_bind_template_child(widget_class, WplPickers, options);
  gtk_widget_class_bind_template_callback(widget_class, explain_choices);
  gtk_widget_class_bind_template_callback(widget_class, on_sample_changed);
  gtk_widget_class_bind_template_callback(widget_class, show_what_applies);
}
