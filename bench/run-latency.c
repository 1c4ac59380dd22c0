/* From pressing Run on the default add-float until the frame with its timeline is painted, in the
 * real window with a warm worker and a full history. It needs a display. */
#include "bench/report.h"
#include "formats/history.h"
#include "tests/ui-driver.h"

#define N_ROUNDS 21
#define LIMIT_MS 150

typedef struct {
  WplRun *before;
  int64_t painted_ns;
} Watch;

static void on_after_paint(GdkFrameClock *clock, Watch *watch) {
  if (watch->painted_ns == 0 && ui_timeline()->tracks[0].run != watch->before)
    watch->painted_ns = wpl_now_ns();
}

static int64_t time_one_run(GtkWidget *window) {
  GdkFrameClock *clock = gtk_widget_get_frame_clock(window);
  Watch watch = {wpl_run_ref(ui_timeline()->tracks[0].run), 0};
  const gulong handler = g_signal_connect(clock, "after-paint", G_CALLBACK(on_after_paint), &watch);
  const int64_t start_ns = wpl_now_ns();
  gtk_widget_activate_action(window, "win.run", NULL);
  ui_wait_until(watch.painted_ns != 0);
  g_signal_handler_disconnect(clock, handler);
  wpl_run_unref(watch.before);
  g_assert_cmpint(ui_timeline()->tracks[0].run->status, ==, WPL_STATUS_PASS);
  return watch.painted_ns - start_ns;
}

int main(int argc, char **argv) {
  int64_t times_ns[N_ROUNDS];
  g_test_init(&argc, &argv, NULL);
  ui_init();
  g_autofree char *folder = wpl_history_folder();
  g_autoptr(WplRun) old = synthetic_trace(9, 1);
  for (size_t i = 0; i < WPL_HISTORY_MAX_RUNS; i++)
    g_assert_true(wpl_history_add(folder, old, wpl_history_next_stamp(), NULL));

  GtkWidget *window = GTK_WIDGET(ui_open(NULL));
  ui_choose(1, "Add float vectors");
  ui_click("Run");
  g_autofree char *device = wpl_device_title(&ui_timeline()->tracks[0].run->device);
  for (size_t round = 0; round < N_ROUNDS; round++) {
    ui_idle(300);
    times_ns[round] = time_one_run(window);
  }
  ui_close();

  const WplSpread spread = wpl_spread_of(times_ns, N_ROUNDS);
  printf("Run to timeline on %s: median %s, slowest %s\n", device,
         wpl_format_time(spread.median_ns).text, wpl_format_time(spread.max_ns).text);
  return ui_finish(!report_at_most("  median over the budget of 150 ms",
                                   (double)spread.median_ns / (LIMIT_MS * WPL_NS_PER_MS), 1));
}
