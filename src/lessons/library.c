#include "lessons/library.h"

#include "formats/bundled.h"
#include "formats/text-source.h"
#include "lessons/parser.h"
#include "model/units.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <string.h>

#define FOLDER "lessons"
#define MAX_BYTES (256 * WPL_KIB)

/* Text that is not UTF-8 and has no mark is taken for Windows' Western encoding. */
static char *to_utf8(const GString *bytes, GError **error) {
  if (g_str_has_prefix(bytes->str, "{\\rtf") || memchr(bytes->str, '\0', bytes->len)) {
    wpl_set_error(error, WPL_CAUSE_BAD_FILE,
                  "it is not plain text. Save it as plain text, in UTF-8");
    return NULL;
  }
  if (g_utf8_validate(bytes->str, -1, NULL))
    return g_strdup(bytes->str);
  return g_convert(bytes->str, -1, "UTF-8", "WINDOWS-1252", NULL, NULL, error);
}

static char *read_text(const char *path, GError **error) {
  const WplLimits limits = {
      .file_bytes = MAX_BYTES, .gzip_grace_bytes = MAX_BYTES, .gzip_expansion = 1};
  const int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0 || g_file_test(path, G_FILE_TEST_IS_DIR)) {
    wpl_set_error(error, WPL_CAUSE_BAD_FILE, "%s", fd < 0 ? g_strerror(errno) : "it is a folder");
    if (fd >= 0)
      close(fd);
    return NULL;
  }
  g_autoptr(GInputStream) stream = g_unix_input_stream_new(fd, TRUE);
  g_autoptr(WplTextSource) source = wpl_text_source_new(stream, &limits, NULL);
  g_autoptr(GString) bytes = g_string_new(NULL);
  const char *piece = NULL;
  for (size_t length = 1; length > 0; g_string_append_len(bytes, piece, (gssize)length))
    if (!wpl_text_source_read(source, &piece, &length, error))
      return NULL;
  return to_utf8(bytes, error);
}

/* "01-first-kernel.lesson" is first-kernel. */
static char *name_of(const char *path) {
  g_autofree char *file = g_filename_display_basename(path);
  const size_t n_digits = strspn(file, G_CSET_DIGITS);
  char *name = wpl_printable(n_digits > 0 && file[n_digits] == '-' ? file + n_digits + 1 : file);
  *(strstr(name, WPL_LESSON_SUFFIX) ?: name + strlen(name)) = '\0';
  return name;
}

WplLesson *wpl_lesson_open(const char *path, GError **error) {
  g_autoptr(GError) cause = NULL;
  g_autofree char *shown = wpl_printable(path);
  g_autofree char *text = read_text(path, &cause);
  WplLesson *lesson = text ? wpl_lesson_parse(text, &cause) : NULL;
  if (lesson)
    lesson->name = name_of(path);
  else
    wpl_set_error(error, WPL_CAUSE_BAD_FILE,
                  text ? "Cannot open “%s”, %s" : "Cannot open “%s”: %s.", shown, cause->message);
  return lesson;
}

bool wpl_file_is_lesson(const char *path) {
  if (g_str_has_suffix(path, WPL_LESSON_SUFFIX))
    return true;
  /* A pipe can be read only once. */
  g_autofree char *text = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? read_text(path, NULL) : NULL;
  return text && wpl_text_looks_like_lesson(text);
}

GPtrArray *wpl_lessons_load(GError **problem) {
  GPtrArray *lessons = g_ptr_array_new_with_free_func(wpl_lesson_unref);
  g_auto(GStrv) names = wpl_bundled_list(FOLDER);
  g_auto(GStrv) paths = wpl_own_list(FOLDER);
  for (GStrv name = names; *name; name++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = wpl_bundled_read(FOLDER, *name);
    WplLesson *lesson = wpl_lesson_parse(g_bytes_get_data(bytes, NULL), &error);
    if (!lesson)
      g_error("%s, %s", *name, error->message);
    lesson->name = name_of(*name);
    g_ptr_array_add(lessons, lesson);
  }
  for (GStrv path = paths; *path; path++) {
    WplLesson *lesson = wpl_file_is_lesson(*path)
                            ? wpl_lesson_open(*path, problem && !*problem ? problem : NULL)
                            : NULL;
    if (lesson)
      g_ptr_array_add(lessons, lesson);
  }
  return lessons;
}

WplLesson *wpl_lesson_find(const char *name, GError **error) {
  g_autoptr(GPtrArray) lessons = wpl_lessons_load(NULL);
  g_autofree char *shown = wpl_printable(name);
  /* From the end, so that a teacher's changed copy wins. */
  for (size_t i = lessons->len; i > 0; i--)
    if (g_ascii_strcasecmp(((WplLesson *)g_ptr_array_index(lessons, i - 1))->name, name) == 0)
      return wpl_lesson_ref(g_ptr_array_index(lessons, i - 1));
  if (g_file_test(name, G_FILE_TEST_EXISTS))
    return wpl_lesson_open(name, error);
  wpl_set_error(error, WPL_CAUSE_BAD_REQUEST,
                "There is no lesson or file “%s”. “warpline lessons” lists the lessons.", shown);
  return NULL;
}
