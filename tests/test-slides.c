/* Every line of text on a slide, caught by the linker on its way to the screen: its size, its
 * contrast with the pixels under it, and whether it is whole and clear of the others. */
#include "client/batch.h"
#include "client/recordings.h"
#include "draw/slide.h"
#include "lessons/library.h"
#include "tests/processes.h"

#include <math.h>

#define LEAST_CONTRAST 7.0

static struct {
  WplRect screen;
  const char *font;
  GArray *boxes; /* of WplRect: the ink of each line so far */
  GString *text;
  bool may_overlap;
} seen;

static double contrast_at(cairo_t *cr, double x, double y) {
  cairo_surface_t *surface = cairo_get_target(cr);
  double ink[3];
  cairo_surface_flush(surface);
  cairo_pattern_get_rgba(cairo_get_source(cr), &ink[0], &ink[1], &ink[2], NULL);
  const uint8_t *pixel = cairo_image_surface_get_data(surface) +
                         (int)y * cairo_image_surface_get_stride(surface) + 4 * (int)x;
  return wpl_contrast(wpl_color_of(ink[0], ink[1], ink[2]),
                      (WplColor)(pixel[2] << 16 | pixel[1] << 8 | pixel[0]));
}

static void check_box(cairo_t *cr, WplRect box, const char *text) {
  if (box.x < 0 || box.y < 0 || box.x + box.width > seen.screen.width ||
      box.y + box.height > seen.screen.height)
    g_error("“%s” is off the screen", text);
  for (size_t i = 0; i < seen.boxes->len && !seen.may_overlap; i++) {
    const WplRect *other = &g_array_index(seen.boxes, WplRect, i);
    if (box.x < other->x + other->width && other->x < box.x + box.width &&
        box.y + 1 < other->y + other->height && other->y + 1 < box.y + box.height)
      g_error("“%s” at %.0f, %.0f runs into the text at %.0f, %.0f", text, box.x, box.y, other->x,
              other->y);
  }
  g_array_append_val(seen.boxes, box);
  /* The middle one of several places, since a grid line may pass under any. */
  int n_dim = 0;
  for (int i = 0; i < 5; i++)
    n_dim +=
        contrast_at(cr, box.x + box.width * (i + 0.5) / 5, box.y + box.height / 2) < LEAST_CONTRAST;
  if (n_dim > 2)
    g_error("“%s” has too little contrast", text);
}

void __real_pango_cairo_show_layout_line(cairo_t *cr, PangoLayoutLine *line);
void __wrap_pango_cairo_show_layout_line(cairo_t *cr, PangoLayoutLine *line);

void __wrap_pango_cairo_show_layout_line(cairo_t *cr, PangoLayoutLine *line) {
  g_autofree char *text =
      g_strndup(pango_layout_get_text(line->layout) + line->start_index, (size_t)line->length);
  const PangoFontDescription *font = pango_layout_get_font_description(line->layout);
  PangoRectangle ink;
  double x = 0;
  double y = 0;
  cairo_get_current_point(cr, &x, &y);
  cairo_user_to_device(cr, &x, &y);
  pango_layout_line_get_pixel_extents(line, &ink, NULL);
  g_assert_cmpfloat(pango_units_to_double(pango_font_description_get_size(font)), >=,
                    seen.screen.height / 36);
  if (ink.width > 0)
    check_box(cr, (WplRect){x + ink.x, y + ink.y, ink.width, ink.height}, text);
  if (!pango_layout_is_ellipsized(line->layout))
    g_string_append(seen.text, text);
  __real_pango_cairo_show_layout_line(cr, line);
}

static void check_slide(const WplTalk *talk, double position) {
  static const char *const buttons[] = {"M Memory", "Esc Leave", NULL};
  const WplPalette palette = wpl_projector_palette();
  g_autoptr(WplSlide) slide = wpl_slide_new(talk);
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)seen.screen.width,
                                                        (int)seen.screen.height);
  cairo_t *cr = cairo_create(surface);
  G_GNUC_UNUSED g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(WplRect));
  g_autoptr(GString) text = seen.text = g_string_new(NULL);
  WplPainter painter;
  seen.boxes = boxes;
  seen.may_overlap = position != round(position);
  wpl_painter_init(&painter, cr, &palette, seen.font ?: WPL_PAPER_FONT_FAMILY,
                   seen.screen.height / WPL_SLIDE_EMS);
  wpl_paint_slide(&painter, slide,
                  &(WplSlideFrame){position, .buttons = talk->stop == 1 ? buttons : NULL},
                  seen.screen);
  wpl_painter_clear(&painter);
  wpl_cairo_finish(cr, NULL);

  assert_contains(text->str, slide->title);
  g_assert_null(strstr(text->str, "More lanes"));
  for (GStrv choice = slide->choices; *choice; choice++)
    assert_contains(text->str, *choice);
  if (slide->is_withheld)
    g_assert_null(strstr(text->str, slide->detail));
  else
    assert_contains(text->str, slide->headline);
  if (talk->phase == WPL_PHASE_REVEALED)
    assert_contains(text->str, slide->detail);
  if (slide->listing && slide->listing->faulty_line != WPL_NO_LINE)
    assert_contains(text->str, wpl_listing_line(slide->listing, slide->listing->faulty_line));
  assert_contains(text->str, slide->note);
  if (slide->rival)
    assert_contains(text->str, "CPU alone");
  if (slide->walk && slide->walk->listing->kernel_lines[1] > 0)
    assert_contains(text->str, "threadIdx");
  if (slide->walk && slide->walk->listing->replay->run->check.guard_bytes_damaged > 0 &&
      position >= 3) {
    assert_contains(text->str, "21 too many");
    assert_contains(text->str, "overrun");
  }
  if (wpl_talk_runs(talk))
    g_assert_true(g_str_has_prefix(slide->source, "Recording of NVIDIA"));
}

static GPtrArray *play(const GPtrArray *requests) {
  g_autoptr(GPtrArray) batch = wpl_batch_copy(requests, "recording");
  GPtrArray *runs = wpl_runs_new();
  for (size_t i = 0; i < batch->len; i++) {
    g_ptr_array_add(runs, wpl_recording_play(g_ptr_array_index(batch, i)));
    wpl_batch_share_work(batch, g_ptr_array_index(batch, i), run_at(runs, i));
  }
  return runs;
}

static void test_lessons(gconstpointer screen) {
  g_autoptr(GPtrArray) lessons = wpl_lessons_load(NULL);
  seen.screen = *(const WplRect *)screen;
  for (size_t i = 0; i < lessons->len; i++) {
    g_autoptr(WplTalk) talk = wpl_talk_new_for_lesson(g_ptr_array_index(lessons, i));
    for (check_slide(talk, 0); talk->phase != WPL_PHASE_OVER;
         check_slide(talk, (double)talk->stop)) {
      wpl_talk_predict(talk, 1);
      check_slide(talk, MAX((double)talk->stop - 0.3, 0));
      const GPtrArray *wanted = wpl_talk_advance(talk);
      g_autoptr(GPtrArray) runs = wanted ? play(wanted) : NULL;
      if (runs)
        wpl_talk_take_runs(talk, runs);
    }
  }
}

static void test_wide_font(void) {
  seen.font = "DejaVu Sans";
  test_lessons(&(WplRect){0, 0, 1024, 768});
  seen.font = NULL;
}

/* All that is said once a question's runs have come, and `n_presses` later. */
static char *text_of(const char *name, size_t question, int n_presses) {
  g_autoptr(WplLesson) lesson = wpl_lesson_find(name, NULL);
  g_autoptr(WplTalk) talk = wpl_talk_new_for_lesson(lesson);
  talk->step = question - 1;
  g_autoptr(GPtrArray) runs = play(wpl_talk_advance(talk));
  wpl_talk_take_runs(talk, runs);
  for (int i = 0; i < n_presses; i++)
    wpl_talk_advance(talk);
  g_autoptr(WplSlide) slide = wpl_slide_new(talk);
  return wpl_slide_text(slide);
}

static void test_wording(void) {
  g_autofree char *walk = text_of("first-kernel", 1, 2);
  g_autofree char *small = text_of("small-copies", 1, 1);
  g_autofree char *large = text_of("when-the-cpu-wins", 2, 1);
  g_assert_true(!strstr(walk, "That took") && !strstr(walk, "doubtful"));
  assert_contains(small, "Timing each step");
  assert_contains(large, "CPU alone: ");
  assert_contains(large, "Result checked. ");
  g_assert_true(!strstr(large, "Timing each step") && !strstr(large, "Correct"));
}

/* By itself, with two neighbours, and part of the way through its steps. */
static void test_every_recorded_run(void) {
  const GPtrArray *all = ((const WplRecording *)g_ptr_array_index(wpl_recordings(), 0))->runs;
  seen.screen = (WplRect){0, 0, 1024, 768};
  for (size_t i = 0; i + 2 < all->len; i++) {
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    for (size_t n = 0; n < (i % 4 ? 1 : 3); n++)
      g_ptr_array_add(runs, run_at(all, i + n));
    g_autoptr(WplTalk) talk = wpl_talk_new_for_runs(runs);
    check_slide(talk, 0);
    for (int press = 0; press < 3; press++)
      wpl_talk_advance(talk);
    check_slide(talk, (double)talk->stop);
  }
}

int main(int argc, char **argv) {
  static const WplRect screens[] = {{0, 0, 1024, 768}, {0, 0, 1920, 1080}, {0, 0, 3840, 2160}};
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/slides/lessons-at-1024x768", &screens[0], test_lessons);
  g_test_add_data_func("/slides/lessons-at-full-hd", &screens[1], test_lessons);
  g_test_add_data_func("/slides/lessons-at-4k", &screens[2], test_lessons);
  g_test_add_func("/slides/lessons-in-a-wide-font", test_wide_font);
  g_test_add_func("/slides/wording", test_wording);
  g_test_add_func("/slides/every-recorded-run", test_every_recorded_run);
  return g_test_run();
}
