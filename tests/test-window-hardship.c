/* The window with a home that cannot be written, damaged files, company, and an impatient user. */
#include "formats/history.h"
#include "tests/ui-driver.h"

#include <signal.h>
#include <sys/resource.h>

static size_t count_history(size_t *n_unreadable) {
  g_autofree char *folder = wpl_history_folder();
  g_autoptr(GPtrArray) runs = wpl_history_load(folder, n_unreadable);
  return runs->len;
}

static void run_once(void) {
  ui_do("key ctrl+r");
  ui_expect("Correct");
}

/* A file where the folder should be stops even root. */
static void test_unwritable_home(void) {
  assert_shell("rm -rf warpline && touch warpline", 0, "");
  ui_open(NULL);
  run_once();
  ui_expect("The history was not updated on disk.*");
  ui_do("key alt+5 x");
  ui_expect("Your kernel was not kept on disk*");
  ui_close();
  assert_shell("rm warpline", 0, "");
}

static void test_full_home(void) {
  struct rlimit before;
  ui_forget();
  ui_open(NULL);
  run_once();
  ui_close();
  assert_shell("cp -r warpline before", 0, "");
  ui_open(NULL);
  getrlimit(RLIMIT_FSIZE, &before);
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){20, before.rlim_max});
  run_once();
  ui_expect("The history was not updated on disk.*");
  ui_close();
  setrlimit(RLIMIT_FSIZE, &before);
  assert_shell("diff -r before warpline && rm -r before", 0, "");
}

static void test_damaged_history(void) {
  size_t n_unreadable = 0;
  ui_forget();
  ui_open(NULL);
  run_once();
  ui_close();
  assert_shell("cd warpline/history && for f in *; do head -c 99 $f > 0$f; : > 00$f; done", 0, "");
  ui_open(NULL);
  ui_expect("2 runs of the history cannot be read");
  run_once();
  ui_close();
  g_assert_cmpuint(count_history(&n_unreadable), ==, 2);
  g_assert_cmpuint(n_unreadable, ==, 2);
}

static void test_two_windows(void) {
  ui_forget();
  GtkWindow *first = GTK_WINDOW(ui_open(NULL));
  g_autofree char *worker = built_command("../src/warpline-worker");
  GtkWindow *second = GTK_WINDOW(wpl_window_new(gtk_window_get_application(first), worker));
  g_object_add_weak_pointer(G_OBJECT(second), (void **)&second);
  gtk_window_present(second);
  for (size_t i = 0; i < 2; i++)
    gtk_widget_activate_action(GTK_WIDGET(i ? first : second), "win.run", NULL);
  ui_wait_until(ui_find_nth(GTK_WIDGET(first), "Correct", 0) &&
                ui_find_nth(GTK_WIDGET(second), "Correct", 0));
  gtk_window_close(second);
  ui_wait_until(!g_atomic_pointer_get(&second));
  ui_focus(GTK_WIDGET(first));
  ui_close();
  g_assert_cmpuint(count_history(&(size_t){0}), ==, 2);
}

static void test_run_during_a_run(void) {
  ui_forget();
  GtkWidget *window = GTK_WIDGET(ui_open(NULL));
  for (const char *const *action =
           (const char *const[]){"win.run", "win.run", "win.run-all", "win.compare-modes", NULL};
       *action; action++)
    gtk_widget_activate_action(window, *action, NULL);
  ui_expect("Correct");
  ui_close();
  g_assert_cmpuint(count_history(&(size_t){0}), ==, 1);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  ui_init();
  g_test_add_func("/window/unwritable-home", test_unwritable_home);
  g_test_add_func("/window/full-home", test_full_home);
  g_test_add_func("/window/damaged-history", test_damaged_history);
  g_test_add_func("/window/two-windows", test_two_windows);
  g_test_add_func("/window/run-during-a-run", test_run_during_a_run);
  return ui_finish(g_test_run());
}
