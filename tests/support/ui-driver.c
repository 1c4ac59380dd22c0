#include "tests/support/ui-driver.h"

#include "base/i18n.h"
#include "files/run-file.h"
#include "session/history-writer.h"
#include "ui/application.h"

#include <gdk/x11/gdkx.h>
#include <math.h>

#define PATIENCE_NS (60 * WPL_NS_PER_S)

static GApplication *application;
static WplWindow *window;
static WplSession *session; /* which lasts until its files are written */

static bool has_message_dialog(void) {
  g_autoptr(GList) windows = gtk_window_list_toplevels();
  for (const GList *each = windows; each; each = each->next)
    if (ADW_IS_MESSAGE_DIALOG(each->data))
      return true;
  return false;
}

/* libadwaita 1.7 measures a message dialog's heading for less than its width, whatever size the
 * dialog is given, and GTK warns of that. */
static GLogWriterOutput write_log(GLogLevelFlags level, const GLogField *fields, gsize n_fields,
                                  void *unused) {
  for (size_t i = 0; i < n_fields; i++)
    if (g_str_equal(fields[i].key, "MESSAGE") &&
        g_str_has_prefix(fields[i].value, "Trying to measure GtkLabel") && has_message_dialog())
      return G_LOG_WRITER_HANDLED;
  return g_log_writer_default(level, fields, n_fields, NULL);
}

void ui_init(void) {
  g_log_set_writer_func(write_log, NULL, NULL);
  /* For the real worker. */
  g_autofree char *programs = g_test_build_filename(G_TEST_BUILT, "..", "src", NULL);
  g_autofree char *path = g_strconcat(programs, ":", g_getenv("PATH"), NULL);
  g_setenv("PATH", path, TRUE);
  static const char *const environment[][2] = {{"GDK_BACKEND", "x11"},
                                               {"GSK_RENDERER", "cairo"},
                                               {"GDK_DEBUG", "gl-disable"},
                                               {"GTK_A11Y", "none"},
                                               {"GTK_USE_PORTAL", "0"},
                                               {"GSETTINGS_BACKEND", "memory"},
                                               {"GIO_USE_VFS", "local"},
                                               {"ADW_DISABLE_PORTAL", "1"},
                                               {"GIO_USE_VOLUME_MONITOR", "unix"},
                                               {"DBUS_SESSION_BUS_ADDRESS", "disabled:"}};
  for (size_t i = 0; i < G_N_ELEMENTS(environment); i++)
    g_setenv(environment[i][0], environment[i][1], TRUE);

  /* The user's own settings and history are neither read nor changed. */
  const char *home = scratch_begin();
  for (const char *const *name = (const char *const[]){"XDG_CONFIG_HOME", "XDG_STATE_HOME",
                                                       "XDG_CACHE_HOME", "XDG_DATA_HOME", NULL};
       *name; name++)
    g_setenv(*name, home, TRUE);
  g_assert_cmpstr(g_get_user_state_dir(), ==, home);

  application = wpl_application_new();
  g_assert_true(g_application_register(application, NULL, NULL));
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, "gtk-font-name",
               "Cantarell 11", "gtk-recent-files-enabled", FALSE, "gtk-decoration-layout", ":close",
               NULL);
}

int ui_finish(int status) {
  scratch_end(NULL);
  return status;
}

void ui_forget(void) {
  assert_shell("rm -rf warpline", 0, "");
}

static gboolean set_flag(void *flag) {
  *(bool *)flag = true;
  return G_SOURCE_REMOVE;
}

void ui_idle(int ms) {
  bool is_over = false;
  g_timeout_add_full(G_PRIORITY_LOW, (guint)ms, set_flag, &is_over, NULL);
  while (!is_over)
    g_main_context_iteration(NULL, TRUE);
}

void ui_wait_a_moment(int64_t since_ns, const char *what) {
  if (wpl_now_ns() - since_ns > PATIENCE_NS)
    g_error("Waited in vain for %s", what);
  ui_idle(5);
}

static bool matches(GtkWidget *widget, const char *text) {
  return g_str_equal(gtk_widget_get_name(widget), text) ||
         (GTK_IS_LABEL(widget) &&
          g_pattern_match_simple(text, gtk_label_get_text(GTK_LABEL(widget)))) ||
         (GTK_IS_IMAGE(widget) && g_strcmp0(gtk_image_get_icon_name(GTK_IMAGE(widget)), text) == 0);
}

// NOLINTNEXTLINE(misc-no-recursion): it follows the widget tree
static GtkWidget *search(GtkWidget *widget, const char *text, size_t *n_to_skip) {
  if (!gtk_widget_get_mapped(widget))
    return NULL;
  if (matches(widget, text) && (*n_to_skip)-- == 0)
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child)) {
    GtkWidget *found = search(child, text, n_to_skip);
    if (found)
      return found;
  }
  return NULL;
}

GtkWidget *ui_find_nth(GtkWidget *root, const char *text, size_t n) {
  return search(root, text, &n);
}

GtkWidget *ui_find(const char *text) {
  g_autoptr(GList) windows = gtk_window_list_toplevels();
  GtkWidget *found = NULL;
  for (const GList *link = windows; link && !found; link = link->next)
    found = ui_find_nth(link->data, text, 0);
  return found;
}

GtkWidget *ui_expect(const char *text) {
  for (const int64_t since_ns = wpl_now_ns(); !ui_find(text);)
    ui_wait_a_moment(since_ns, text);
  return ui_find(text);
}

static void count_frame(GdkFrameClock *clock, int *n_frames) {
  ++*n_frames;
}

void ui_settle(void) {
  int n_frames = 0;
  gdk_display_sync(gdk_display_get_default());
  ui_idle(10);
  if (!window || !gtk_widget_get_mapped(GTK_WIDGET(window)))
    return;
  g_autoptr(GdkFrameClock) clock = g_object_ref(gtk_widget_get_frame_clock(GTK_WIDGET(window)));
  const gulong handler = g_signal_connect(clock, "after-paint", G_CALLBACK(count_frame), &n_frames);
  gdk_frame_clock_begin_updating(clock);
  ui_wait_until(n_frames >= 2 || !window || !gtk_widget_get_mapped(GTK_WIDGET(window)));
  gdk_frame_clock_end_updating(clock);
  if (g_signal_handler_is_connected(clock, handler))
    g_signal_handler_disconnect(clock, handler);
}

void ui_do(const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *arguments = g_strdup_vprintf(format, args);
  va_end(args);

  g_autoptr(GError) error = NULL;
  g_autofree char *command = g_strconcat("xdotool ", arguments, NULL);
  int status = 0;
  ui_settle();
  if (g_spawn_command_line_sync(command, NULL, NULL, &status, &error))
    g_spawn_check_wait_status(status, &error);
  g_assert_no_error(error);
  ui_settle();
}

/* With no window manager, a window stays at the screen's corner. */
static void go_to(void *widget, double x, double y, const char *then) {
  GtkNative *native = gtk_widget_get_native(widget);
  graphene_point_t point;
  double left = 0;
  double top = 0;
  g_assert_true(gtk_widget_compute_point(widget, GTK_WIDGET(native),
                                         &GRAPHENE_POINT_INIT((float)x, (float)y), &point));
  gtk_native_get_surface_transform(native, &left, &top);
  for (GdkSurface *surface = gtk_native_get_surface(native); GDK_IS_POPUP(surface);
       surface = gdk_popup_get_parent(GDK_POPUP(surface))) {
    left += gdk_popup_get_position_x(GDK_POPUP(surface));
    top += gdk_popup_get_position_y(GDK_POPUP(surface));
  }
  ui_do("mousemove %ld %ld %s", lround(left + point.x), lround(top + point.y), then);
}

void ui_point(void *widget, double x, double y) {
  go_to(widget, x, y, "");
}

/* With no compositor, a tooltip's shadow is solid and would take the click. */
static void lose_tooltip(void) {
  ui_do("mousemove 250 25");
  ui_wait_until(!ui_find("GtkTooltipWindow"));
}

void ui_click_at(void *widget, double x, double y) {
  lose_tooltip();
  go_to(widget, x, y, "click 1");
}

void ui_click_widget(GtkWidget *widget) {
  g_autoptr(GtkWidget) held = g_object_ref(widget);
  ui_wait_until(gtk_widget_get_width(held) > 0);
  lose_tooltip();
  go_to(held, gtk_widget_get_width(held) / 2.0, gtk_widget_get_height(held) / 2.0, "click 1");
}

void ui_click(const char *text) {
  ui_click_widget(ui_expect(text));
}

void ui_activate(const char *action) {
  g_assert_true(gtk_widget_activate_action(GTK_WIDGET(window), action, NULL));
}

WplSession *ui_session(void) {
  return session;
}

void ui_choose(size_t drop_down, const char *title) {
  ui_click_widget(ui_find_nth(ui_expect("WplPickers"), "GtkDropDown", drop_down));
  ui_click_widget(ui_find_nth(ui_expect("GtkPopover"), title, 0));
  ui_wait_until(!ui_find("GtkPopover"));
}

void ui_type(const char *name, const char *text) {
  GtkWidget *entry = ui_find_nth(ui_expect(name), "GtkText", 0);
  ui_click_widget(entry);
  ui_do("key ctrl+a");
  ui_do("type -- '%s'", text);
  ui_wait_until(g_str_equal(gtk_editable_get_text(GTK_EDITABLE(entry)), text));
}

WplWindow *ui_open(const char *script) {
  g_autofree char *worker = built_command("scripted-worker");
  g_autofree char *command =
      script ? g_strdup_printf("env WPL_SCRIPT=%s %s", script, worker) : NULL;
  window = wpl_window_new(GTK_APPLICATION(application), command);
  g_object_add_weak_pointer(G_OBJECT(window), (void **)&window);
  g_set_weak_pointer(&session, wpl_window_get_session(window));
  gtk_window_present(GTK_WINDOW(window));
  ui_expect(_("Device"));
  ui_wait_until(wpl_devices_are_ready(session->devices) && !ui_find(_("Looking for devices")));
  ui_do("mousemove 700 25 windowfocus --sync %lu",
        gdk_x11_surface_get_xid(gtk_native_get_surface(GTK_NATIVE(window))));
  return window;
}

void ui_close(void) {
  ui_do("key ctrl+w");
  ui_await_closing();
}

void ui_close_answering(const char *answer) {
  ui_do("key ctrl+q");
  GtkWidget *dialog = GTK_WIDGET(gtk_widget_get_root(ui_expect("Save Before Closing?")));
  ui_focus(dialog);
  ui_click_widget(ui_find_nth(dialog, answer, 0));
  ui_wait_until(!ui_find("Save Before Closing?"));
}

void ui_await_closing(void) {
  ui_wait_until(!window || !gtk_widget_get_visible(GTK_WIDGET(window)));
  ui_wait_until(!window && !session);
  g_assert_cmpint(find_child_worker(), ==, 0);
  ui_wait_until(wpl_history_is_written());
}

WplTimelineView *ui_timeline_view(void) {
  return WPL_TIMELINE_VIEW(ui_expect("WplTimelineView"));
}

WplTimeline *ui_timeline(void) {
  return wpl_timeline_view_get_timeline(ui_timeline_view());
}

void ui_show_runs(GPtrArray *runs) {
  g_autofree char *path = scratch_path("shown.warpline");
  g_assert_true(wpl_runs_save(path, runs, NULL, NULL));
  g_ptr_array_unref(runs);
  wpl_window_open(window, (const char *const[]){path, NULL});
  ui_wait_until(gtk_widget_get_width(GTK_WIDGET(ui_timeline_view())) > 0);
  ui_settle();
}

void ui_focus(GtkWidget *widget) {
  ui_do("windowfocus --sync %lu",
        gdk_x11_surface_get_xid(gtk_native_get_surface(gtk_widget_get_native(widget))));
}

void ui_choose_file(const char *title, const char *name) {
  g_autofree char *path = scratch_path(name);
  GtkWidget *dialog = ui_expect("GtkFileChooserDialog");
  g_assert_cmpstr(gtk_window_get_title(GTK_WINDOW(dialog)), ==, title);
  ui_focus(dialog);
  ui_do("key %s", g_str_has_prefix(title, "Open") ? "ctrl+l" : "ctrl+a");
  GtkWidget *entry = ui_expect("GtkFileChooserEntry");
  gtk_editable_set_text(GTK_EDITABLE(entry), path);
  ui_wait_until(gtk_widget_get_sensitive(gtk_window_get_default_widget(GTK_WINDOW(dialog))));
  ui_do("key Return");
  ui_wait_until(!ui_find("GtkFileChooserDialog"));
  ui_settle();
  if (window && gtk_widget_get_visible(GTK_WIDGET(window)))
    ui_focus(GTK_WIDGET(window));
}

/* NULL while a redraw is pending, as when a timer fires just after a frame. */
static GskRenderNode *last_frame(GtkWidget *root, float scale) {
  ui_settle();
  GtkSnapshot *snapshot = gtk_snapshot_new();
  g_autoptr(GdkPaintable) paintable = gtk_widget_paintable_new(root);
  gtk_snapshot_scale(snapshot, scale, scale);
  gdk_paintable_snapshot(paintable, snapshot, gdk_paintable_get_intrinsic_width(paintable),
                         gdk_paintable_get_intrinsic_height(paintable));
  return gtk_snapshot_free_to_node(snapshot);
}

GdkTexture *ui_render(GtkWidget *root, float scale) {
  g_autoptr(GskRenderNode) node = NULL;
  ui_wait_until((node = last_frame(root, scale)) != NULL);
  return gsk_renderer_render_texture(gtk_native_get_renderer(GTK_NATIVE(root)), node, NULL);
}

void ui_save_picture(GtkWidget *root, const char *path) {
  g_autoptr(GdkTexture) texture = ui_render(root, 1);
  g_assert_true(gdk_texture_save_to_png(texture, path));
}

void ui_keep_picture(const char *name) {
  g_autofree char *path = g_strdup_printf("%s/%s.png", g_getenv("WPL_PICTURES") ?: "", name);
  if (!g_getenv("WPL_PICTURES"))
    return;
  ui_idle(500);
  ui_save_picture(GTK_WIDGET(window), path);
}
