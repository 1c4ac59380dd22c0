/* A teacher's own lessons and courses, on the command line. */
#include "lessons/exhibits.h"
#include "lessons/library.h"
#include "lessons/parser.h"
#include "tests/support/processes.h"

#define COPY_COURSE "cp -r \"$DATA/version-1-course\" course && "

static void test_lesson_is_read_whole(void) {
  g_autoptr(GError) error = NULL;
  g_autoptr(WplLesson) lesson = wpl_lesson_open(
      g_test_get_filename(G_TEST_DIST, "data", "version-1-course", "1-strides.lesson", NULL),
      &error);
  g_assert_no_error(error);
  const WplLessonStep *page = wpl_lesson_step(lesson, 0);
  g_autofree char *text = wpl_prose_text(page->prose);
  g_assert_cmpstr(
      text, ==,
      "Memory comes in sectors, and <b> is only text.\n• Run: no key here\n• second\n1. "
      "nested\n#include <a.h>\n  x = 1;\n\nA sector\n");
  g_assert_cmpuint(g_array_index(page->prose, WplProse, 3).depth, ==, 2);
  g_assert_nonnull(g_array_index(page->prose, WplProse, 5).png);
  g_assert_cmpstr(page->notes, ==, "Ask the back row.");
  g_assert_cmpstr(lesson->unit, ==, "Week 4");
  g_assert_cmpstr(lesson->exercise->name, ==, "sum");
  g_assert_true(lesson->brings_code && wpl_step_is_page(page));

  const WplLessonStep *step = wpl_lesson_step(lesson, 1);
  g_autoptr(WplScene) scene = wpl_step_scene(step, step->stored, NULL);
  g_assert_cmpint(wpl_step_answer(step, step->stored), ==, 1);
  g_assert_cmpint(scene->kind, ==, WPL_SCENE_REQUEST);
}

static void test_newer_keys_do_not_break_older_lessons(void) {
  g_autoptr(WplLesson) lesson = wpl_lesson_parse(
      "Lesson: T\nQuestion: Look.\n  Text: is it copied?\n  Notes: none.\nRun: hello", NULL);
  g_assert_cmpstr(wpl_lesson_step(lesson, 0)->question, ==,
                  "Look. Text: is it copied? Notes: none.");
}

static void test_errors(void) {
  static const char *const cases[][2] = {
      {"Run: nothing.cu", "line 3: There is no file “nothing.cu” beside the lesson"},
      {"Run: ../outside.cu", "line 3: “../outside.cu” is outside the lesson’s folder"},
      {"Run: link.cu", "line 3: “link.cu” is outside"},
      {"Run: add.cu", "line 3: Say what “add.cu” is for"},
      {"Run: add.cu --exercise=none", "line 3: There is no exercise"},
      {"Run: hello\\nRun: add.cu --exercise=sum", "line 4: A question runs samples or .cu files"},
      {"Run: hello\\nShow: read 4", "line 4: Only a .cu file’s run can show"},
      {"Run: add.cu --exercise=sum\\nShow: read", "line 4: Show takes"},
      {"Run: hello\\nText: ![x](t.lesson)", "line 4: Cannot open “t.lesson”: it is no PNG"},
      {"Open: training.warpline.gz\\nShow: read 4", "line 4: Only a .cu file’s run can show"},
      {"Open: t.lesson", "line 3: Cannot open"},
      {"Run: hello\\nPage: P\\nChoice: A", "line 5: A page has only Text and Notes"},
  };
  assert_shell("mkdir own && touch outside.cu && ln -s ../outside.cu own/link.cu", 0, "");
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *command = g_strdup_printf(
        "printf 'Lesson: T\\nQuestion: Q\\n%s' >own/t.lesson; warpline lessons own/t.lesson",
        cases[i][0]);
    assert_shell(command, 2, cases[i][1]);
  }
}

static void test_folder_and_zip(void) {
  assert_shell(COPY_COURSE "warpline lessons course --format=csv", 0,
               "strides,Strides,,1\ntrace,A trace,,1\n");
  assert_shell("zip -qr course.zip course && warpline lessons course.zip", 0, "Week 4\nstrides ");
  assert_shell(
      "cd course && zip -q ../up.zip 1-strides.lesson ../course.zip && warpline lessons ../up.zip",
      2, "it names a file outside itself");
  assert_shell(
      "cp course/2-trace.lesson UP.LESSON && zip -qj caps.zip UP.LESSON course/trace.json && "
      "warpline lessons caps.zip --format=csv",
      0, "\nUP,A trace");
  assert_shell("echo x >>course/2-trace.lesson; warpline lessons course", 2,
               "2-trace.lesson”, line");
}

static void test_worksheet_and_key(void) {
  assert_shell(COPY_COURSE "WARPLINE_CLANG=/none warpline lessons course/1-strides.lesson "
                           "--handout=worksheet -o w.pdf && pdftotext w.pdf && cat w.txt",
               0, "warpline kernel every-other.cu --exercise=vector-add");
  assert_shell("! grep -i 'answer [A-D]\\|back row\\|It took' w.txt && pdfimages -list w.pdf", 0,
               "image");
  assert_shell(
      "WARPLINE_CLANG=/none warpline lessons course/1-strides.lesson --handout=key -o k.pdf && "
      "pdftotext k.pdf && grep -A9 'Answer B' k.txt",
      0, "It took 8 sectors");
  assert_shell("grep 'back row' k.txt && ! grep 'Predict each' k.txt", 0, "");
  assert_shell("warpline lessons course/2-trace.lesson -o t.pdf && pdftotext t.pdf -", 0,
               "It has 1 kernel");
}

static void test_key_tells_of_gaps(void) {
  assert_shell(COPY_COURSE "sed 's/= 8$/= 16/' course/1-strides.lesson >course/a.lesson && "
                           "warpline lessons course/a.lesson -o k.pdf",
               0, "Question 1: The runs bear out none");
  assert_shell("sed 's/array 5/read 40/' course/1-strides.lesson >course/a.lesson && "
               "warpline lessons course/a.lesson -o k.pdf 2>/dev/null && pdftotext k.pdf -",
               0, "has nothing to draw");
}

static void test_underscores_are_text(void) {
  g_autoptr(GArray) blocks = wpl_prose_new();
  g_assert_true(wpl_markup_parse(blocks, "A __shared__ tile, _x_ and *y*", NULL, NULL));
  g_autofree char *text = wpl_prose_text(blocks);
  g_assert_cmpstr(text, ==, "A __shared__ tile, _x_ and y\n");
}

static void test_own_code_needs_consent(void) {
  if (!need_clang())
    return;
  assert_shell(COPY_COURSE
               "rm -r course/recordings; warpline lessons course/1-strides.lesson -o k.pdf",
               2, "add --allow-code");
  assert_shell("warpline make-recording course --device=simulator -o s.warpline", 2,
               "add --allow-code");
  assert_shell(
      "warpline lessons course/1-strides.lesson --allow-code -o k.pdf && pdftotext k.pdf -", 0,
      "It took 8 sectors");
  assert_shell("mkdir course/recordings && warpline make-recording course --device=simulator "
               "--allow-code -o "
               "course/recordings/s.warpline && warpline lessons course/1-strides.lesson -o k.pdf",
               0, "");
  assert_shell("echo >>course/every-other.cu; warpline lessons course/1-strides.lesson -o k.pdf", 2,
               "add --allow-code");
}

static void test_copy_of_a_bundled_lesson(void) {
  assert_shell(
      "warpline lessons bank-conflicts >mine.lesson && WARPLINE_CLANG=/none warpline lessons "
      "mine.lesson -o mine.pdf && pdftotext mine.pdf -",
      0, "Answer B: Only one");
  assert_shell("pdftotext mine.pdf && ! grep 'warpline kernel' mine.txt && cat mine.txt", 0,
               "Run it in the window");
}

static void test_opened_runs_are_labelled(void) {
  assert_shell("warpline lessons roofline -o key.pdf && pdftotext key.pdf - | "
               "grep '^Recording of NVIDIA.*32×32'",
               0, "");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/course/lesson-is-read-whole", test_lesson_is_read_whole);
  g_test_add_func("/course/newer-keys-do-not-break-older-lessons",
                  test_newer_keys_do_not_break_older_lessons);
  g_test_add_func("/course/errors", test_errors);
  g_test_add_func("/course/folder-and-zip", test_folder_and_zip);
  g_test_add_func("/course/worksheet-and-key", test_worksheet_and_key);
  g_test_add_func("/course/key-tells-of-gaps", test_key_tells_of_gaps);
  g_test_add_func("/course/underscores-are-text", test_underscores_are_text);
  g_test_add_func("/course/own-code-needs-consent", test_own_code_needs_consent);
  g_test_add_func("/course/copy-of-a-bundled-lesson", test_copy_of_a_bundled_lesson);
  g_test_add_func("/course/opened-runs-are-labelled", test_opened_runs_are_labelled);
  return g_test_run();
}
