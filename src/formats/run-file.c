#include "formats/run-file.h"

#include "formats/atomic-file.h"
#include "formats/run-reader.h"
#include "formats/run-writer.h"
#include "formats/text-source.h"
#include "model/units.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <string.h>
#include <sys/stat.h>

/* Sets `has_begun` at the first character that is not white space, which must open an object. */
static bool check_beginning(const char *text, size_t length, bool *has_begun, GError **error) {
  for (size_t i = 0; i < length && !*has_begun; i++) {
    if (g_ascii_isspace(text[i]))
      continue;
    if (text[i] != '{')
      return wpl_fail(error, WPL_CAUSE_BAD_FILE,
                      "it is not a Warpline file, which is a JSON object and starts with “{”");
    *has_begun = true;
  }
  return true;
}

static bool feed_all(WplTextSource *source, WplRunReader *reader, int64_t size_bytes,
                     const WplProgress *progress, GError **error) {
  bool has_begun = false;
  for (;;) {
    const char *text = NULL;
    size_t length = 0;
    if (!wpl_text_source_read(source, &text, &length, error))
      return false;
    if (length == 0)
      break;
    if (!check_beginning(text, length, &has_begun, error) ||
        !wpl_run_reader_feed(reader, text, length, error))
      return false;
    if (size_bytes > 0)
      wpl_progress_report(progress, "Reading",
                          (double)wpl_text_source_position(source) / (double)size_bytes);
  }
  return has_begun ? wpl_run_reader_finish(reader, error)
                   : wpl_fail(error, WPL_CAUSE_BAD_FILE, "it is empty");
}

GPtrArray *wpl_runs_read(GInputStream *stream, int64_t size_bytes, const WplLimits *limits,
                         const WplProgress *progress, GCancellable *cancellable, GError **error) {
  g_autoptr(WplTextSource) source = wpl_text_source_new(stream, limits, cancellable);
  g_autoptr(WplRunReader) reader = wpl_run_reader_new(limits);
  if (size_bytes > limits->file_bytes) {
    wpl_set_error(error, WPL_CAUSE_TOO_BIG, "it is larger than %s",
                  wpl_format_bytes((double)limits->file_bytes).text);
    return NULL;
  }
  if (!feed_all(source, reader, size_bytes, progress, error))
    return NULL;
  g_autoptr(GPtrArray) runs = wpl_run_reader_take_runs(reader, error);
  if (runs && runs->len == 0) {
    wpl_set_error(error, WPL_CAUSE_BAD_FILE, "it holds no runs");
    return NULL;
  }
  return g_steal_pointer(&runs);
}

static GPtrArray *open_and_read(const char *path, const WplProgress *progress,
                                GCancellable *cancellable, GError **error) {
  struct stat info;
  const int fd = open(path, O_RDONLY | O_CLOEXEC);
  g_autoptr(GInputStream) stream = fd >= 0 ? g_unix_input_stream_new(fd, TRUE) : NULL;
  if (fd < 0 || fstat(fd, &info) != 0) {
    wpl_set_error(error, WPL_CAUSE_BAD_FILE, "%s", g_strerror(errno));
    return NULL;
  }
  if (S_ISDIR(info.st_mode)) {
    wpl_set_error(error, WPL_CAUSE_BAD_FILE, "it is a folder");
    return NULL;
  }
  return wpl_runs_read(stream, S_ISREG(info.st_mode) ? info.st_size : WPL_UNKNOWN,
                       &WPL_DEFAULT_LIMITS, progress, cancellable, error);
}

GPtrArray *wpl_runs_open(const char *path, const WplProgress *progress, GCancellable *cancellable,
                         GError **error) {
  g_autoptr(GError) cause = NULL;
  g_autofree char *shown = wpl_printable(path);
  GPtrArray *runs = open_and_read(path, progress, cancellable, &cause);
  if (!runs && !g_cancellable_set_error_if_cancelled(cancellable, error))
    wpl_set_error(error, WPL_CAUSE_BAD_FILE, "Cannot open “%s”: %s.", shown, cause->message);
  return runs;
}

static bool write_runs(WplSink *sink, const void *runs, GError **error) {
  wpl_runs_write(sink, runs, WPL_JSON_INDENTED);
  return true;
}

bool wpl_runs_save(const char *path, const GPtrArray *runs, GCancellable *cancellable,
                   GError **error) {
  const WplContents contents = {write_runs, runs, g_str_has_suffix(path, ".gz")};
  return wpl_file_replace(path, &contents, cancellable, error);
}
