/* warpline kernel, and warpline exercises. */
#include "cli/session.h"
#include "cli/terminal.h"
#include "client/batch.h"
#include "formats/plain-text.h"
#include "kernel/tasks.h"
#include "model/i18n.h"
#include "samples/samples.h"

#include <string.h>

static int compare_paths(gconstpointer a, gconstpointer b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Hidden files are editors' and archivers' own. A link may lead out of what was handed in. */
static void find_sources(const char *root, GPtrArray *paths) {
  g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(folders, g_strdup(root));
  for (size_t i = 0; i < folders->len; i++) {
    g_autoptr(GDir) dir = g_dir_open(g_ptr_array_index(folders, i), 0, NULL);
    if (!dir)
      g_ptr_array_add(found, g_strdup(g_ptr_array_index(folders, i)));
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
      g_autofree char *path = g_build_filename(g_ptr_array_index(folders, i), name, NULL);
      if (*name == '.')
        continue;
      if (g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
        g_autofree char *message = g_strdup_printf(_("“%s” is a link, and is left out."), path);
        wpl_complain(message);
      } else if (g_file_test(path, G_FILE_TEST_IS_DIR))
        g_ptr_array_add(folders, g_steal_pointer(&path));
      else if (g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
               g_ascii_strcasecmp(strrchr(name, '.') ?: "", ".cu") == 0)
        g_ptr_array_add(found, g_steal_pointer(&path));
    }
  }
  g_ptr_array_sort(found, compare_paths);
  g_ptr_array_extend_and_steal(paths, g_steal_pointer(&found));
}

WplRun *wpl_unreadable_kernel(const WplRequest *request) {
  g_autoptr(GError) error = NULL;
  WplRun *run = wpl_run_new(request);
  g_free(wpl_plain_text_read(request->source_name, WPL_MAX_SOURCE_BYTES, &error));
  wpl_run_stamp(run);
  run->request.source = g_strdup("");
  run->status = WPL_STATUS_FAIL;
  run->message = g_strdup_printf(_("The file cannot be read: %s."),
                                 error ? error->message : _("it has changed"));
  return run;
}

/* What would be refused of every file is a fault in the arguments. */
static bool check_options(const WplRequest *base, GError **error) {
  g_autoptr(WplRequest) request = wpl_request_dup(base);
  const WplSample *task = wpl_task_find(base->sample ?: "vector-add", NULL);
  request->source = g_strdup("");
  request->block = WPL_UNKNOWN;
  if (base->block * MAX(base->block_y, 1) > 1024)
    return wpl_fail(error, WPL_CAUSE_BAD_REQUEST, _("A block holds at most 1,024 threads."));
  return !base->sample || wpl_sample_complete_request(task, request, error);
}

static bool add_file(GPtrArray *batch, const WplOptions *options, const WplRequest *base,
                     const char *path, GError **error) {
  g_autoptr(WplRequest) request = wpl_request_dup(base);
  request->source_name = g_strdup(path);
  request->source = wpl_plain_text_read(path, WPL_MAX_SOURCE_BYTES, error);
  for (WplMode mode = WPL_MODE_UNKNOWN; mode < WPL_N_MODES; mode++) {
    request->mode = mode;
    if (mode == WPL_MODE_UNKNOWN ? !options->modes : options->modes & WPL_MODE_BIT(mode))
      g_ptr_array_add(batch, wpl_request_dup(request));
  }
  return request->source != NULL;
}

WplExit wpl_command_kernel(const WplOptions *options, GError **error) {
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) batch = wpl_batch_new();
  g_autoptr(WplRequest) base = wpl_request_dup(&options->request);
  const WplSample *task = wpl_task_find(base->sample ?: "vector-add", NULL);
  const bool is_one =
      options->n_operands == 1 && !g_file_test(options->operands[0], G_FILE_TEST_IS_DIR);
  if ((options->size.amount > 0 &&
       !wpl_size_to_elements(options->size, wpl_element_bytes(task->element), &base->size,
                             error)) ||
      !check_options(base, error))
    return WPL_EXIT_USAGE;
  for (size_t i = 0; i < options->n_operands; i++) {
    if (g_file_test(options->operands[i], G_FILE_TEST_IS_DIR))
      find_sources(options->operands[i], paths);
    else
      g_ptr_array_add(paths, g_strdup(options->operands[i]));
  }
  for (size_t i = 0; i < paths->len; i++) {
    g_autoptr(GError) cause = NULL;
    g_autofree char *shown = wpl_printable(g_ptr_array_index(paths, i));
    if (!add_file(batch, options, base, g_ptr_array_index(paths, i), &cause) && is_one) {
      wpl_set_error(error, WPL_CAUSE_BAD_FILE, _("Cannot open “%s”: %s."), shown, cause->message);
      return WPL_EXIT_USAGE;
    }
  }
  if (batch->len > 0)
    return wpl_session_run(options, batch, is_one ? WPL_SESSION_REPORTS : WPL_SESSION_MARKS, error);
  wpl_set_error(error, WPL_CAUSE_BAD_FILE, _("There is no .cu file in that folder."));
  return WPL_EXIT_USAGE;
}

WplExit wpl_command_exercises(const WplOptions *options, GError **error) {
  if (options->n_operands == 0 && !options->wants_solution) {
    for (const WplSample *const *exercise = wpl_exercises; *exercise; exercise++) {
      wpl_write_cell(options->out, WPL_INK_BOLD, (*exercise)->name, 12);
      wpl_sink_printf(options->out, "%s\n", _((*exercise)->summary));
    }
    return WPL_EXIT_OK;
  }
  const WplSample *task = wpl_task_find(options->operands[0] ?: "", error);
  if (!task)
    return WPL_EXIT_USAGE;
  g_autofree char *text = options->wants_solution ? wpl_task_solution(task) : wpl_task_start(task);
  if (text)
    wpl_sink_puts(options->out, text);
  else
    wpl_set_error(error, WPL_CAUSE_BAD_REQUEST, _("%s has no tuned kernel."), task->name);
  return text ? WPL_EXIT_OK : WPL_EXIT_USAGE;
}
