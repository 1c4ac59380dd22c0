/* Lessons and presenting, by keyboard. Where there is a GPU the lessons run on it, and elsewhere
 * from the recording. With WPL_SHOTS naming a folder, each slide is saved there. */
#include "lessons/library.h"
#include "tests/support/ui-driver.h"
#include "ui/widgets/stage.h"

#include <gdk/x11/gdkx.h>

/* The projector's if there is one, which is the later window. */
static WplStage *stage(void) {
  GtkWidget *projector = ui_find("projector");
  return WPL_STAGE(projector ? ui_find_nth(projector, "WplStage", 0) : ui_expect("WplStage"));
}

static const char *slide(void) {
  return wpl_stage_get_text(stage());
}

static void press(const char *key) {
  g_autofree char *before = g_strdup(slide());
  ui_do("key %s", key);
  ui_wait_until(!g_str_equal(slide(), before));
}

static void start_presenting(void) {
  ui_do("key F5");
  ui_focus(ui_expect("projector"));
}

static void stop_presenting(WplWindow *window) {
  ui_do("key Escape");
  ui_wait_until(!ui_find("projector"));
  ui_focus(GTK_WIDGET(window));
}

static void shoot(const WplLesson *lesson, size_t *number) {
  if (!g_getenv("WPL_SHOTS"))
    return;
  g_autofree char *path =
      g_strdup_printf("%s/%03zu-%s.png", g_getenv("WPL_SHOTS"), ++*number, lesson->name);
  ui_save_picture(GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(stage()))), path);
}

static void go_through(const WplLesson *lesson, bool is_live, size_t *n_shots) {
  for (size_t i = 0; i < lesson->steps->len; i++) {
    assert_contains(slide(), wpl_lesson_step(lesson, i)->question);
    if (wpl_step_is_page(wpl_lesson_step(lesson, i))) {
      shoot(lesson, n_shots);
      press("Page_Down");
      continue;
    }
    press("b");
    assert_contains(slide(), "B, predicted: ");
    shoot(lesson, n_shots);
    press("Page_Down");
    g_assert_null(strstr(slide(), "Answer"));
    for (int n_presses = 0; !strstr(slide(), "\nAnswer "); n_presses++) {
      g_assert_cmpint(n_presses, <, 5);
      if (wpl_lesson_step(lesson, i)->exhibit == WPL_EXHIBIT_STEPS)
        shoot(lesson, n_shots);
      press("Page_Down");
    }
    const GPtrArray *stored = wpl_lesson_step(lesson, i)->stored;
    const WplRun *kept = stored ? g_ptr_array_index(stored, 0) : NULL;
    const bool is_recording =
        kept ? kept->origin == WPL_ORIGIN_RECORDING && !wpl_run_is_simulated(kept) : !is_live;
    g_assert_true(is_recording == (strstr(slide(), "\nRecording of NVIDIA") != NULL));
    g_assert_null(strstr(slide(), "beforehand"));
    g_assert_null(strstr(slide(), "CPU ("));
    shoot(lesson, n_shots);
    press("Page_Down");
  }
  assert_contains(slide(), "End of the lesson");
  assert_contains(
      slide(),
      wpl_text_printf("of %zu predictions came true", wpl_lesson_n_questions(lesson)).text);
  shoot(lesson, n_shots);
}

static void test_every_lesson(void) {
  g_autoptr(GPtrArray) lessons = wpl_lessons_load(NULL);
  size_t n_shots = 0;
  ui_forget();
  WplWindow *window = ui_open(NULL);
  const bool is_live = !ui_find("No GPU, so*");
  ui_do("key alt+4");
  go_through(g_ptr_array_index(lessons, 0), is_live, &n_shots);
  start_presenting();
  for (size_t i = 1; i < lessons->len; i++) {
    press("Page_Down");
    go_through(g_ptr_array_index(lessons, i), is_live, &n_shots);
  }
  press("Page_Up");
  stop_presenting(window);
  assert_contains(slide(), "keep the GPU waiting.\n");
  ui_close();
}

static void test_own_lesson(void) {
  g_autofree char *path = scratch_path("mine.txt");
  ui_forget();
  WplWindow *window = ui_open(NULL);
  assert_shell("printf 'Lesson: Mine\\r\\nQuestion: Why?\\r\\nRun: hello --sise=7' >mine.txt", 0,
               "");
  wpl_window_open(window, (const char *const[]){path, NULL});
  ui_expect("Cannot open*mine.txt”, line 3: There is no option --sise.");

  for (int size = 7; size <= 8; size++) {
    G_GNUC_UNUSED g_autoptr(Outcome) outcome =
        shell("printf 'Lesson: Mine\\nQuestion: Why?\\nRun: hello "
              "--size=%d\\nTakeaway: It was {size}.' >mine.txt",
              size);
    g_assert_cmpint(outcome->status, ==, 0);
    wpl_window_open(window, (const char *const[]){path, NULL});
    ui_expect("Mine");
    press("Page_Down");
    press("Page_Down");
    g_assert_true(!strstr(slide(), "CPU (") == !strstr(slide(), "as no recording has it"));
    assert_contains(slide(), wpl_text_printf("It was %d.", size).text);
  }
  g_assert_null(ui_find_nth(GTK_WIDGET(window), "Mine", 1));
  gtk_widget_activate_action(GTK_WIDGET(window), "win.handout", "s", "key");
  ui_choose_file("Save Answer Key", "mine.pdf");
  ui_expect("Handout saved");
  assert_shell("head -c 5 mine.pdf", 0, "%PDF-");
  ui_click("Explore");
  g_assert_cmpint(ui_timeline()->tracks[0].run->request.size, ==, 8);
  ui_close();
}

static void test_present_a_run(void) {
  ui_forget();
  WplWindow *window = ui_open(NULL);
  ui_choose(0, "CPU*");
  start_presenting();
  GtkWidget *projector = ui_expect("projector");
  g_assert_true(gtk_widget_get_width(projector) == 1400 && gtk_widget_get_height(projector) == 880);
  g_assert_null(ui_find_nth(projector, "GtkButton", 0));
  assert_contains(slide(), "Correct. All 1,000,000 elements are right.");
  press("m");
  assert_contains(slide(), "1 M elements · pinned");
  press("minus");
  assert_contains(slide(), "250,000 elements · pinned");
  press("Page_Down");
  assert_contains(slide(), "At the start");
  press("Page_Up");
  stop_presenting(window);
  g_assert_cmpint(ui_timeline()->tracks[0].run->request.size, ==, 250000);
  ui_close();
}

static void remember_remote(const char *command) {
  g_autoptr(Outcome) outcome =
      shell("mkdir warpline; printf '[choices]\\nremotes=%s\\n' >warpline/settings.ini", command);
  g_assert_cmpint(outcome->status, ==, 0);
}

static void test_file_starts_no_remote(void) {
  g_autofree char *trace = scratch_path("started");
  g_autofree char *command = g_strconcat("touch ", trace, NULL);
  WplRun *run = synthetic_run(WPL_MODE_PINNED);
  run->request.size = 4096;
  wpl_device_clear(&run->device);
  wpl_device_init(&run->device);
  synthetic_add(run, WPL_SPAN_KERNEL, "add", 0, 0, MS, 1000);
  wpl_run_finish(run);
  ui_forget();
  remember_remote(command);
  WplWindow *window = ui_open(NULL);
  ui_show_runs(runs_of(run, NULL));
  start_presenting();
  press("r");
  assert_contains(slide(), "All 4,096 elements are right");
  g_assert_false(g_file_test(trace, G_FILE_TEST_EXISTS));
  stop_presenting(window);
  ui_close();
}

static void test_lesson_loses_its_device(void) {
  if (!need_scripted_worker())
    return;
  g_autofree char *command = scratch_path("lab");
  ui_forget();
  remember_remote(command);
  ui_open(NULL);
  ui_choose(0, "lab (remote)");
  ui_expect("lab cannot be used*");
  ui_do("key alt+4");
  press("Page_Down");
  assert_contains(slide(), "The device cannot be used, so this is a recording.");

  assert_shell("printf '#!/bin/sh\\nexec %s\\n' $(command -v scripted-worker) >lab; chmod +x lab",
               0, "");
  ui_do("key r");
  ui_wait_until(strstr(slide(), "\nScripted GPU A"));
  ui_expect("lab: Scripted GPU A");
  for (int i = 0; i < 4; i++)
    press("Page_Down");
  assert_contains(slide(), "Answer C");
  g_assert_null(strstr(slide(), "ecording"));
  ui_close();
}

static gint n_nudges;

int __wrap_XResetScreenSaver(Display *display);
guint __wrap_gtk_application_inhibit(GtkApplication *application, GtkWindow *window,
                                     GtkApplicationInhibitFlags flags, const char *reason);
void __wrap_gtk_application_uninhibit(GtkApplication *application, guint cookie);

static GtkApplicationInhibitFlags inhibited;

int __wrap_XResetScreenSaver(Display *display) {
  return ++n_nudges;
}

guint __wrap_gtk_application_inhibit(GtkApplication *application, GtkWindow *window,
                                     GtkApplicationInhibitFlags flags, const char *reason) {
  return inhibited = flags;
}

void __wrap_gtk_application_uninhibit(GtkApplication *application, guint cookie) {
  inhibited &= ~cookie;
}

static void test_screen_stays_awake(void) {
  ui_forget();
  WplWindow *window = ui_open(NULL);
  n_nudges = 0;
  ui_do("key alt+4");
  start_presenting();
  g_assert_cmpint(inhibited, ==, GTK_APPLICATION_INHIBIT_IDLE);
  ui_wait_until(n_nudges > 0);
  stop_presenting(window);
  g_assert_cmpint(inhibited, ==, 0);
  ui_close();
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  ui_init();
  g_test_add_func("/window/every-lesson", test_every_lesson);
  g_test_add_func("/window/present-a-run", test_present_a_run);
  g_test_add_func("/window/file-starts-no-remote", test_file_starts_no_remote);
  g_test_add_func("/window/lesson-loses-its-device", test_lesson_loses_its_device);
  g_test_add_func("/window/screen-stays-awake", test_screen_stays_awake);
  g_test_add_func("/window/own-lesson", test_own_lesson);
  return ui_finish(g_test_run());
}
