#include "ui/views/kernel/editor.h"

#include "base/i18n.h"
#include "base/units.h"
#include "session/class-members.h"
#include "ui/views/kernel/badge-layer.h"
#include "ui/widgets/source-style.h"
#include "ui/widgets/widgets.h"

#include <inttypes.h>
#include <math.h>

#define MAX_LIST_HEIGHT 128
#define CHOSEN "chosen"
#define ZOOM_FACTOR 1.15
#define LEAST_ZOOM (-3)
#define MOST_ZOOM 8

struct _WplEditor {
  GtkBox parent_instance;
  GtkTextView *view;
  GtkTextBuffer *buffer;
  GtkListBox *list;
  GtkWidget *list_scroller;
  GtkWidget *overlay;
  WplBadgeLayer *badges;
  char *worn_text; /* that the badges are of */
  int64_t pointed_line;
  bool keeps_line_in_sight; /* until the person types or moves the cursor */
  int zoom;
};

G_DEFINE_FINAL_TYPE(WplEditor, wpl_editor, GTK_TYPE_BOX)

static const struct {
  const char *icon;
  GdkRGBA background;
} looks[] = {[WPL_SEVERITY_ERROR] = {"dialog-error-symbolic", {0.88F, 0.11F, 0.14F, 0.16F}},
             [WPL_SEVERITY_WARNING] = {"dialog-warning-symbolic", {0.9F, 0.65F, 0.04F, 0.16F}},
             [WPL_SEVERITY_NOTE] = {"dialog-information-symbolic", {0.21F, 0.52F, 0.89F, 0.1F}}};

char *wpl_editor_get_text(WplEditor *self) {
  char *text = NULL;
  g_object_get(self->buffer, "text", &text, NULL);
  return text;
}

void wpl_editor_set_text(WplEditor *self, const char *text, bool can_undo) {
  GtkTextIter start;
  GtkTextIter end;
  (can_undo ? gtk_text_buffer_begin_user_action
            : gtk_text_buffer_begin_irreversible_action)(self->buffer);
  wpl_editor_wear(self, NULL);
  gtk_text_buffer_get_bounds(self->buffer, &start, &end);
  gtk_text_buffer_delete(self->buffer, &start, &end);
  gtk_text_buffer_insert(self->buffer, &start, text, -1);
  (can_undo ? gtk_text_buffer_end_user_action
            : gtk_text_buffer_end_irreversible_action)(self->buffer);
  gtk_text_buffer_get_start_iter(self->buffer, &start);
  gtk_text_buffer_place_cursor(self->buffer, &start);
}

static void go_to_row(WplEditor *self, GtkListBoxRow *row) {
  GtkTextMark *mark = g_object_get_data(G_OBJECT(row), "mark");
  GtkTextIter iter;
  if (mark) {
    gtk_text_buffer_get_iter_at_mark(self->buffer, &iter, mark);
    gtk_text_buffer_place_cursor(self->buffer, &iter);
    gtk_text_view_scroll_to_mark(self->view, mark, 0.2, FALSE, 0, 0);
  }
  gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

static GtkWidget *add_row(WplEditor *self, const char *icon, const char *class, const char *message,
                          const char *hint) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *words =
      g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE, NULL);
  GtkWidget *image = g_object_new(GTK_TYPE_IMAGE, "icon-name", icon, "valign", GTK_ALIGN_START,
                                  "margin-top", 2, NULL);
  GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  g_autofree char *shown = wpl_printable(message);
  gtk_widget_add_css_class(image, class);
  gtk_box_append(GTK_BOX(words), wpl_paragraph_new(shown, NULL));
  if (hint)
    gtk_box_append(GTK_BOX(words), wpl_paragraph_new(hint, "dim-label"));
  gtk_box_append(GTK_BOX(box), image);
  gtk_box_append(GTK_BOX(box), words);
  wpl_widget_set_name_for_readers(row, shown);
  gtk_list_box_append(self->list, row);
  return row;
}

/* Errors are marked first, so a line shows its gravest. NULL for no line. */
static GtkSourceMark *mark_line(WplEditor *self, int64_t line, WplSeverity severity) {
  GtkSourceBuffer *buffer = GTK_SOURCE_BUFFER(self->buffer);
  GtkTextIter iter;
  if (line < 1)
    return NULL;
  gtk_text_buffer_get_iter_at_line(self->buffer, &iter, (int)MIN(line - 1, INT32_MAX));
  g_autoptr(GSList) marks = gtk_source_buffer_get_source_marks_at_iter(buffer, &iter, NULL);
  for (const GSList *mark = marks; mark; mark = mark->next)
    if (!g_str_equal(gtk_source_mark_get_category(mark->data), CHOSEN))
      return mark->data;
  return gtk_source_buffer_create_source_mark(buffer, NULL, wpl_severity_names[severity], &iter);
}

static void add_diagnostic(WplEditor *self, const WplDiagnostic *diagnostic) {
  const char *category = wpl_severity_names[diagnostic->severity];
  const char *said = diagnostic->message ?: "";
  g_autofree char *message =
      diagnostic->line > 0 ? g_strdup_printf(_("Line %" PRId64 ": %s"), diagnostic->line, said)
                           : g_strdup(said);
  GtkWidget *row =
      add_row(self, looks[diagnostic->severity].icon, category, message, diagnostic->hint);
  g_object_set_data(G_OBJECT(row), "mark", mark_line(self, diagnostic->line, diagnostic->severity));
}

static void mark_faults(WplEditor *self, const WplRun *run, WplSeverity severity) {
  for (size_t i = 0; i < run->faults->len; i++) {
    const WplFault *fault = &g_array_index(run->faults, WplFault, i);
    if (severity != (fault->is_warning ? WPL_SEVERITY_WARNING : WPL_SEVERITY_ERROR) ||
        wpl_run_source_text(run, fault->file) != wpl_run_main_text(run))
      continue;
    mark_line(self, fault->lines[0], severity);
    mark_line(self, fault->lines[1], severity);
  }
}

static void remove_marks(WplEditor *self, const char *category) {
  GtkTextIter start;
  GtkTextIter end;
  gtk_text_buffer_get_bounds(self->buffer, &start, &end);
  gtk_source_buffer_remove_source_marks(GTK_SOURCE_BUFFER(self->buffer), &start, &end, category);
}

static void clear_marks(WplEditor *self) {
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->list, 0));)
    gtk_list_box_remove(self->list, GTK_WIDGET(row));
  for (WplSeverity severity = 0; severity <= WPL_SEVERITY_NOTE; severity++)
    remove_marks(self, wpl_severity_names[severity]);
}

/* A scroller asks for the height of its rows as if none wrapped, and its bar needs more height than
 * one line does. */
static void fit_list(WplEditor *self, size_t n_rows) {
  const int width = gtk_widget_get_width(GTK_WIDGET(self));
  int height = 0;
  gtk_widget_measure(GTK_WIDGET(self->list), GTK_ORIENTATION_VERTICAL, width > 0 ? width : -1,
                     &height, NULL, NULL, NULL);
  g_object_set(self->list_scroller, "visible", n_rows > 0, "min-content-height",
               MIN(height, MAX_LIST_HEIGHT), "vscrollbar-policy",
               n_rows > 1 ? GTK_POLICY_AUTOMATIC : GTK_POLICY_EXTERNAL, NULL);
}

void wpl_editor_mark(WplEditor *self, const WplRun *run) {
  g_autofree char *text = wpl_editor_get_text(self);
  const GArray *diagnostics = wpl_run_kernel(run)->diagnostics;
  const bool was_compiled = wpl_run_kernel(run)->compile_ns >= 0 ||
                            wpl_diagnostics_first_error(diagnostics) || wpl_run_is_program(run);
  /* A run that was stopped brings no word from the compiler. */
  if (g_strcmp0(text, wpl_run_main_text(run)) != 0 || (!was_compiled && run->device.name))
    return;
  clear_marks(self);
  if (!was_compiled)
    add_row(self, looks[WPL_SEVERITY_WARNING].icon, "warning", run->message, NULL);
  for (WplSeverity severity = 0; severity <= WPL_SEVERITY_NOTE; severity++) {
    mark_faults(self, run, severity);
    for (size_t i = 0; i < diagnostics->len; i++)
      if (g_array_index(diagnostics, WplDiagnostic, i).severity == severity)
        add_diagnostic(self, &g_array_index(diagnostics, WplDiagnostic, i));
  }
  /* The result of a run says so itself. */
  const bool says_it_compiles = was_compiled && diagnostics->len == 0 && !run->device.name;
  if (says_it_compiles)
    add_row(self, "object-select-symbolic", "success", _("It compiles."), NULL);
  fit_list(self, diagnostics->len + (says_it_compiles || !was_compiled));
}

void wpl_editor_wear(WplEditor *self, const WplScene *source) {
  g_autofree char *text = source ? wpl_editor_get_text(self) : NULL;
  const bool is_own =
      source && g_strcmp0(text, wpl_run_source_text(source->run, source->file)) == 0;
  g_autoptr(GArray) badges = is_own ? wpl_badges_of(source) : NULL;
  g_autofree char *words = badges ? wpl_badges_text(badges) : g_strdup("");
  g_free(self->worn_text);
  self->worn_text = is_own ? g_steal_pointer(&text) : NULL;
  self->pointed_line = 0;
  remove_marks(self, CHOSEN);
  wpl_badge_layer_set(self->badges, badges);
  wpl_badge_layer_set_faded(self->badges, false);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->view), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 words, -1);
}

/* A first result makes the editor shorter, just after it has been scrolled. */
static void keep_line_in_sight(WplEditor *self) {
  if (self->keeps_line_in_sight)
    gtk_text_view_scroll_to_mark(self->view, gtk_text_buffer_get_mark(self->buffer, CHOSEN), 0.15,
                                 FALSE, 0, 0);
}

void wpl_editor_point_at(WplEditor *self, int64_t line, bool is_tinted) {
  const int64_t now = wpl_badge_layer_line_now(self->badges, line);
  GtkTextIter iter;
  remove_marks(self, CHOSEN);
  if (now == 0)
    return;
  gtk_text_buffer_get_iter_at_line(self->buffer, &iter, (int)now - 1);
  if (is_tinted)
    gtk_source_buffer_create_source_mark(GTK_SOURCE_BUFFER(self->buffer), NULL, CHOSEN, &iter);
  gtk_text_buffer_move_mark_by_name(self->buffer, CHOSEN, &iter);
  self->keeps_line_in_sight |= line != self->pointed_line;
  if (line != self->pointed_line)
    keep_line_in_sight(self);
  self->pointed_line = line;
}

static void on_changed(WplEditor *self) {
  self->keeps_line_in_sight = false;
  g_autofree char *text = self->worn_text ? wpl_editor_get_text(self) : NULL;
  wpl_badge_layer_set_faded(self->badges, g_strcmp0(text, self->worn_text) != 0);
  g_signal_emit_by_name(self, "changed");
}

/* Typing moves the cursor too, but sets no mark. */
static void on_mark_set(WplEditor *self, const GtkTextIter *iter, GtkTextMark *mark) {
  const int64_t line =
      mark == gtk_text_buffer_get_insert(self->buffer)
          ? wpl_badge_layer_line_then(self->badges, gtk_text_iter_get_line(iter) + 1)
          : 0;
  self->keeps_line_in_sight &= mark != gtk_text_buffer_get_insert(self->buffer);
  if (line == 0)
    return;
  self->pointed_line = line;
  g_signal_emit_by_name(self, "line-chosen", (gint64)line);
}

/* By that many steps, or with 0 back to the start. */
static void zoom(WplEditor *self, int steps) {
  self->zoom = steps == 0 ? 0 : CLAMP(self->zoom + steps, LEAST_ZOOM, MOST_ZOOM);
  wpl_widget_set_font_size(
      self->overlay, wpl_text_printf("%ld%%", lround(100 * pow(ZOOM_FACTOR, self->zoom))).text);
}

static void act_zoom(GtkWidget *widget, const char *action, GVariant *steps) {
  zoom(WPL_EDITOR(widget), g_variant_get_int32(steps));
}

static gboolean on_scroll(WplEditor *self, double dx, double dy, GtkEventController *wheel) {
  if (!(gtk_event_controller_get_current_event_state(wheel) & GDK_CONTROL_MASK) || dy == 0)
    return GDK_EVENT_PROPAGATE;
  zoom(self, dy < 0 ? 1 : -1);
  return GDK_EVENT_STOP;
}

static void add_marks(WplEditor *self) {
  g_autoptr(GtkSourceMarkAttributes) chosen = gtk_source_mark_attributes_new();
  GtkTextIter start;
  for (WplSeverity severity = 0; severity <= WPL_SEVERITY_NOTE; severity++) {
    g_autoptr(GtkSourceMarkAttributes) attributes = gtk_source_mark_attributes_new();
    gtk_source_mark_attributes_set_icon_name(attributes, looks[severity].icon);
    gtk_source_mark_attributes_set_background(attributes, &looks[severity].background);
    gtk_source_view_set_mark_attributes(GTK_SOURCE_VIEW(self->view), wpl_severity_names[severity],
                                        attributes, WPL_SEVERITY_NOTE - (int)severity);
  }
  gtk_source_mark_attributes_set_icon_name(chosen, "pan-end-symbolic");
  gtk_source_mark_attributes_set_background(chosen, &(GdkRGBA){0.21F, 0.52F, 0.89F, 0.13F});
  gtk_source_view_set_mark_attributes(GTK_SOURCE_VIEW(self->view), CHOSEN, chosen,
                                      WPL_SEVERITY_NOTE + 1);
  gtk_text_buffer_get_start_iter(self->buffer, &start);
  gtk_text_buffer_create_mark(self->buffer, CHOSEN, &start, TRUE);
}

static GtkWidget *overlay_new(WplEditor *self) {
  GtkEventController *wheel = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL |
                                                              GTK_EVENT_CONTROLLER_SCROLL_DISCRETE);
  GtkWidget *overlay =
      g_object_new(GTK_TYPE_OVERLAY, "overflow", GTK_OVERFLOW_HIDDEN, "child",
                   g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "vexpand", TRUE,
                                "hscrollbar-policy", GTK_POLICY_EXTERNAL, NULL),
                   NULL);
  self->badges = wpl_badge_layer_new(self->view);
  gtk_overlay_add_overlay(GTK_OVERLAY(overlay), GTK_WIDGET(self->badges));
  g_signal_connect_swapped(wheel, "scroll", G_CALLBACK(on_scroll), self);
  gtk_widget_add_controller(GTK_WIDGET(self->view), wheel);
  return overlay;
}

static gboolean wpl_editor_grab_focus(GtkWidget *widget) {
  return gtk_widget_grab_focus(GTK_WIDGET(WPL_EDITOR(widget)->view));
}

static void wpl_editor_init(WplEditor *self) {
  g_autoptr(GtkSourceBuffer) buffer = wpl_cuda_buffer_new();
  self->buffer = GTK_TEXT_BUFFER(buffer);
  self->view =
      g_object_new(GTK_SOURCE_TYPE_VIEW, "buffer", buffer, "monospace", TRUE, "auto-indent", TRUE,
                   "insert-spaces-instead-of-tabs", TRUE, "tab-width", 2, "smart-backspace", TRUE,
                   "smart-home-end", GTK_SOURCE_SMART_HOME_END_BEFORE, "show-line-numbers", TRUE,
                   "show-line-marks", TRUE, "wrap-mode", GTK_WRAP_WORD_CHAR, "left-margin", 8,
                   "right-margin", 12, "top-margin", 4, "bottom-margin", 8, "pixels-above-lines", 3,
                   "pixels-below-lines", 3, "pixels-inside-wrap", 5, NULL);
  add_marks(self);
  wpl_widget_set_name_for_readers(self->view, _("Your kernel. Ctrl+Tab leaves it."));
  gtk_widget_add_css_class(GTK_WIDGET(self->view), "editor");
  self->list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self->list), "diagnostics");
  wpl_widget_set_name_for_readers(self->list, _("What the compiler says"));
  self->list_scroller = wpl_scroller_new(GTK_WIDGET(self->list));
  g_object_set(self->list_scroller, "propagate-natural-height", TRUE, "max-content-height",
               MAX_LIST_HEIGHT, "vexpand", FALSE, "visible", FALSE, NULL);
  gtk_widget_add_css_class(self->list_scroller, "under-editor");

  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  self->overlay = overlay_new(self);
  gtk_box_append(GTK_BOX(self), self->overlay);
  gtk_box_append(GTK_BOX(self), self->list_scroller);
  wpl_connect(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view)), "notify::page-size",
              keep_line_in_sight, self);
  wpl_connect(buffer, "changed", on_changed, self);
  wpl_connect(buffer, "mark-set", on_mark_set, self);
  g_signal_connect_swapped(self->list, "row-activated", G_CALLBACK(go_to_row), self);
}

static void wpl_editor_finalize(GObject *object) {
  g_free(WPL_EDITOR(object)->worn_text);
  G_OBJECT_CLASS(wpl_editor_parent_class)->finalize(object);
}

static void wpl_editor_class_init(WplEditorClass *class) {
  static const struct {
    guint key;
    int steps;
  } keys[] = {{GDK_KEY_plus, 1},   {GDK_KEY_equal, 1},        {GDK_KEY_KP_Add, 1},
              {GDK_KEY_minus, -1}, {GDK_KEY_KP_Subtract, -1}, {GDK_KEY_0, 0}};
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = wpl_editor_finalize;
  widget_class->grab_focus = wpl_editor_grab_focus;
  gtk_widget_class_install_action(widget_class, "editor.zoom", "i", act_zoom);
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
    gtk_widget_class_add_binding_action(widget_class, keys[i].key, GDK_CONTROL_MASK, "editor.zoom",
                                        "i", keys[i].steps);
  wpl_class_add_signal(class, "changed", G_TYPE_NONE);
  wpl_class_add_signal(class, "line-chosen", G_TYPE_INT64);
}
