#include "lessons/parser.h"

#include "base/i18n.h"
#include "lessons/exhibits.h"
#include "lessons/run-line.h"

#include <string.h>

#define MAX_STEPS 100

typedef enum {
  KEY_LESSON,
  KEY_SUMMARY,
  KEY_UNIT,
  KEY_EXERCISE, /* up to here they belong at the top */
  KEY_QUESTION,
  KEY_PAGE,
  KEY_TEXT, /* these two keep their lines */
  KEY_NOTES,
  KEY_CHOICE,
  KEY_RUN,
  KEY_OPEN,
  KEY_SHOW,
  KEY_TAKEAWAY,
  KEY_WHEN,
} Key;

static const char *const key_names[] = {"Lesson", "Summary", "Unit",     "Exercise", "Question",
                                        "Page",   "Text",    "Notes",    "Choice",   "Run",
                                        "Open",   "Show",    "Takeaway", "When",     NULL};

/* The format's first keys. Lessons that know no others may carry on a line with any other word. */
#define FIRST_KEYS                                                                                 \
  (1U << KEY_LESSON | 1U << KEY_SUMMARY | 1U << KEY_QUESTION | 1U << KEY_CHOICE | 1U << KEY_RUN |  \
   1U << KEY_SHOW | 1U << KEY_TAKEAWAY | 1U << KEY_WHEN)

/* What fits a 4:3 projector at the size of its text, and 0 for no limit. */
static const glong max_characters[] = {
    [KEY_LESSON] = 60,    [KEY_SUMMARY] = 200,  [KEY_UNIT] = 60,
    [KEY_QUESTION] = 200, [KEY_PAGE] = 100,     [KEY_TEXT] = 1500,
    [KEY_CHOICE] = 120,   [KEY_TAKEAWAY] = 400, [KEY_WHEN] = 0};

/* A key and its value, with the lines that continue it joined on. */
typedef struct {
  Key key;
  size_t line;
  GString *value;
  size_t indent;
  size_t margin;        /* of the lines that it keeps; 0 before the first */
  bool looks_continued; /* it is indented under prose, as if it carried that on */
} Entry;

typedef struct {
  WplLesson *lesson;
  const char *folder;
  GArray *entries;
  size_t line; /* of what is being read */
} Parser;

static void entry_clear(void *entry) {
  g_string_free(((Entry *)entry)->value, TRUE);
}

static Entry *entry_at(const Parser *parser, size_t index) {
  return &g_array_index(parser->entries, Entry, index);
}

static char *replace(const char *text, const char *pattern, const char *replacement) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
  return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

static size_t indent_of(const char *line) {
  size_t indent = 0;
  for (; g_unichar_isspace(g_utf8_get_char(line)); line = g_utf8_next_char(line))
    indent++;
  return indent;
}

static bool is_under_prose(const Entry *above, int key, size_t indent) {
  return above && key != KEY_WHEN && indent > above->indent &&
         (above->key == KEY_SUMMARY || above->key == KEY_QUESTION || above->key == KEY_TAKEAWAY);
}

/* A wrapped sentence may happen to go on with a key's word and a colon. */
static bool goes_on_in_mid_sentence(const Entry *above, const char *text) {
  return g_ascii_islower(*text) && !g_regex_match_simple("[.?!]\\W*$", above->value->str, 0, 0);
}

static bool keeps_lines(const Entry *entry) {
  return entry && (entry->key == KEY_TEXT || entry->key == KEY_NOTES);
}

/* Markdown goes by blank lines and by indentation, so only the block's own margin comes off. */
static void keep_line(Entry *entry, const char *line) {
  g_autofree char *spaced = replace(line, "\\t", "    ");
  const size_t indent = indent_of(spaced);
  const bool is_blank = !*g_utf8_offset_to_pointer(spaced, (glong)indent);
  entry->margin = entry->margin ?: is_blank ? 0 : indent;
  g_autofree char *text =
      wpl_printable(g_utf8_offset_to_pointer(spaced, (glong)MIN(indent, entry->margin)));
  g_string_append_printf(entry->value, "%s%s", entry->value->len > 0 ? "\n" : "",
                         is_blank ? "" : text);
}

static bool take_line(Parser *parser, const char *line, bool *can_continue, GError **error) {
  g_autofree char *spaced = replace(line, "[\\s\\x{FEFF}\\x{200B}]+", " ");
  g_autofree char *text = wpl_printable(g_strstrip(spaced));
  g_auto(GStrv) parts = g_regex_split_simple("^([A-Za-z]+) ?[:\\x{FF1A}] ?", text, 0, 0);
  const bool has_word = g_strv_length(parts) >= 2;
  const int word = has_word ? wpl_names_find(key_names, parts[1]) : WPL_UNKNOWN;
  const size_t indent = indent_of(line);
  Entry *above = *can_continue ? entry_at(parser, parser->entries->len - 1) : NULL;
  const int key =
      word == WPL_UNKNOWN || (!(FIRST_KEYS >> word & 1) && above && indent > above->indent)
          ? WPL_UNKNOWN
          : word;
  const bool looks_continued = is_under_prose(above, key, indent);
  g_autofree char *keys = wpl_names_join(key_names);

  if (keeps_lines(above) && (!*text || indent > above->indent)) {
    keep_line(above, line);
  } else if (!*text || *text == '#') {
    *can_continue = false;
  } else if (key != WPL_UNKNOWN && !(looks_continued && goes_on_in_mid_sentence(above, text))) {
    const Entry entry = {(Key)key, parser->line, g_string_new(parts[2]), indent,
                         .looks_continued = looks_continued};
    g_array_append_val(parser->entries, entry);
    *can_continue = true;
  } else if (indent > 0 && above) {
    g_string_append_printf(above->value, "%s%s", above->value->len > 0 ? " " : "", text);
  } else {
    return wpl_fail(error, WPL_CAUSE_BAD_FILE,
                    _("A line starts with %s, and a colon. To carry on the line above, indent it."),
                    keys);
  }
  return true;
}

static bool split_into_entries(Parser *parser, const char *text, GError **error) {
  g_auto(GStrv) lines = g_regex_split_simple("\r\n|\r|\n", text, 0, 0);
  bool can_continue = false;
  for (parser->line = 1; lines[parser->line - 1]; parser->line++)
    if (!take_line(parser, lines[parser->line - 1], &can_continue, error))
      return false;
  return true;
}

static bool add_clause(GArray *clauses, const char *text, size_t limit, GError **error) {
  if (clauses->len == limit)
    return wpl_fail(error, WPL_CAUSE_BAD_FILE, _("A question has at most %zu choices."), limit);
  g_array_append_vals(clauses, &(WplClause){g_strdup(text), NULL}, 1);
  return true;
}

static size_t n_runs_of(const WplLessonStep *step) {
  return step->stored ? step->stored->len : step->requests->len;
}

static bool read_condition(WplLessonStep *step, const Entry *entry, GError **error) {
  const Key before = entry[-1].key;
  if (before != KEY_CHOICE && before != KEY_TAKEAWAY)
    return wpl_fail(error, WPL_CAUSE_BAD_FILE,
                    _("When belongs right under a Choice or a Takeaway."));
  GArray *clauses = before == KEY_CHOICE ? step->choices : step->takeaways;
  g_array_index(clauses, WplClause, clauses->len - 1).condition = g_strdup(entry->value->str);
  return wpl_condition_check(entry->value->str, n_runs_of(step), &step->uses, error);
}

static bool read_in_step(const Parser *parser, WplLessonStep *step, const Entry *entry,
                         GError **error) {
  char *value = entry->value->str;
  g_autofree char *old_notes = entry->key == KEY_NOTES ? step->notes : NULL;
  switch (entry->key) {
  case KEY_TEXT:
    return wpl_markup_parse(step->prose, value, parser->folder, error);
  case KEY_NOTES:
    step->notes = g_strstrip(g_strjoin("\n\n", old_notes ?: "", value, NULL));
    return true;
  case KEY_CHOICE:
    return add_clause(step->choices, value, WPL_MAX_CHOICES, error);
  case KEY_TAKEAWAY:
    return wpl_template_check(value, n_runs_of(step), &step->uses, error) &&
           add_clause(step->takeaways, value, SIZE_MAX, error);
  case KEY_WHEN:
    return read_condition(step, entry, error);
  case KEY_SHOW:
    return wpl_exhibit_read(step, value, error);
  case KEY_RUN:
  case KEY_OPEN:
    return true;
  default:
    return wpl_fail(error, WPL_CAUSE_BAD_FILE,
                    _("%s belongs at the top, and a file holds one lesson."),
                    key_names[entry->key]);
  }
}

static bool read_runs(const Parser *parser, WplLessonStep *step, const Entry *entry,
                      GError **error) {
  if (entry->key == KEY_RUN ? step->stored != NULL : step->requests->len > 0)
    return wpl_fail(error, WPL_CAUSE_BAD_FILE,
                    _("A question has Run lines or Open lines, not both."));
  if (entry->key == KEY_RUN)
    return wpl_run_line_read(parser->lesson, step, parser->folder, entry->value->str, error);
  GPtrArray *runs = wpl_lesson_read_runs(parser->folder, entry->value->str, error);
  if (!runs)
    return false;
  for (size_t i = 0; i < runs->len; i++) {
    WplRun *run = g_ptr_array_index(runs, i);
    if (run->origin == WPL_ORIGIN_LIVE)
      wpl_run_mark_recorded(run);
  }
  step->stored = step->stored ?: wpl_runs_new();
  g_ptr_array_extend_and_steal(step->stored, runs);
  return step->stored->len <= WPL_MAX_RUNS_IN_A_STEP ||
         wpl_fail(error, WPL_CAUSE_BAD_FILE, _("A question has at most %d runs."),
                  WPL_MAX_RUNS_IN_A_STEP);
}

/* A kernel goes to the simulator unless the question needs what only a GPU gives. */
static void choose_device(const WplLessonStep *step, bool has_show) {
  const bool needs_gpu = step->uses.timing || step->exhibit == WPL_EXHIBIT_ROOFLINE ||
                         (has_show && step->exhibit == WPL_EXHIBIT_TIMELINE);
  for (size_t i = 0; i < step->requests->len; i++) {
    WplRequest *request = g_ptr_array_index(step->requests, i);
    if (request->kind == WPL_RUN_PROGRAM || (request->kind == WPL_RUN_KERNEL && !needs_gpu))
      request->device = g_strdup("simulator");
  }
}

/* The runs are read first, since the figures are checked against their number. */
static bool read_step(Parser *parser, size_t first, size_t end, GError **error) {
  WplLessonStep *step = wpl_lesson_add_step(parser->lesson);
  const bool is_page = entry_at(parser, first)->key == KEY_PAGE;
  bool has_show = false;
  step->question = g_strdup(entry_at(parser, first)->value->str);
  for (size_t i = first + 1; i < end; i++) {
    const Entry *entry = entry_at(parser, i);
    parser->line = entry->line;
    has_show |= entry->key == KEY_SHOW;
    if (is_page && entry->key > KEY_NOTES)
      return wpl_fail(error, WPL_CAUSE_BAD_FILE,
                      _("A page has only Text and Notes. %s belongs to a Question."),
                      key_names[entry->key]);
    if ((entry->key == KEY_RUN || entry->key == KEY_OPEN) && !read_runs(parser, step, entry, error))
      return false;
  }
  parser->line = entry_at(parser, first)->line;
  if (!is_page && n_runs_of(step) == 0)
    return wpl_fail(error, WPL_CAUSE_BAD_FILE, _("This question has no Run line to answer it."));
  if (parser->lesson->steps->len > MAX_STEPS)
    return wpl_fail(error, WPL_CAUSE_BAD_FILE, _("A lesson has at most %d questions."), MAX_STEPS);
  for (size_t i = first + 1; i < end; i++) {
    parser->line = entry_at(parser, i)->line;
    if (!read_in_step(parser, step, entry_at(parser, i), error))
      return false;
  }
  choose_device(step, has_show);
  return true;
}

static bool check_lengths(Parser *parser, GError **error) {
  for (size_t i = 0; i < parser->entries->len; i++) {
    const Entry *entry = entry_at(parser, i);
    const glong length = g_utf8_strlen(entry->value->str, -1);
    const glong limit = max_characters[entry->key];
    parser->line = entry->line;
    if (length == 0)
      return wpl_fail(error, WPL_CAUSE_BAD_FILE, _("Nothing follows “%s:”."),
                      key_names[entry->key]);
    if (limit > 0 && length > limit)
      return wpl_fail(error, WPL_CAUSE_BAD_FILE,
                      _("This %s has %ld characters, and a slide has room for %ld."),
                      key_names[entry->key], length, limit);
  }
  return true;
}

static bool begins_step(const Entry *entry) {
  return entry->key == KEY_QUESTION || entry->key == KEY_PAGE;
}

/* Sets `end` to the first entry that is no part of the top. */
static bool read_top(Parser *parser, size_t *end, GError **error) {
  WplLesson *lesson = parser->lesson;
  const char *values[KEY_EXERCISE + 1] = {NULL};
  for (; *end < parser->entries->len; ++*end) {
    const Entry *entry = entry_at(parser, *end);
    if (entry->key > KEY_EXERCISE || values[entry->key])
      break;
    parser->line = entry->line;
    values[entry->key] = entry->value->str;
    if (entry->key == KEY_EXERCISE &&
        !(lesson->exercise = wpl_lesson_find_task(parser->folder, entry->value->str,
                                                  &lesson->exercise_path, error)))
      return false;
  }
  lesson->title = g_strdup(values[KEY_LESSON]);
  lesson->summary = g_strdup(values[KEY_SUMMARY] ?: "");
  lesson->unit = g_strdup(values[KEY_UNIT] ?: "");
  return true;
}

static bool read_entries(Parser *parser, GError **error) {
  const size_t count = parser->entries->len;
  size_t first = 0;
  parser->line = count > 0 ? entry_at(parser, 0)->line : 1;
  if (count == 0 || entry_at(parser, 0)->key != KEY_LESSON)
    return wpl_fail(error, WPL_CAUSE_BAD_FILE, _("A lesson starts with “Lesson:” and its title."));
  if (!read_top(parser, &first, error))
    return false;
  parser->line = entry_at(parser, MIN(first, count - 1))->line;
  if (first == count || !begins_step(entry_at(parser, first)))
    return wpl_fail(error, WPL_CAUSE_BAD_FILE,
                    _("A Question must follow the title and the summary, or else a Page."));
  for (size_t end = first + 1; end <= count; end++) {
    if (end < count && !begins_step(entry_at(parser, end)))
      continue;
    if (!read_step(parser, first, end, error))
      return false;
    first = end;
  }
  return true;
}

static const char *hint_on_line(const Parser *parser) {
  for (size_t i = 0; i < parser->entries->len; i++)
    if (entry_at(parser, i)->line == parser->line && entry_at(parser, i)->looks_continued)
      return _(" This line is indented, but starts with a key. If it carries on the one above, "
               "break that at another word.");
  return "";
}

WplLesson *wpl_lesson_parse(const char *text, GError **error) {
  return wpl_lesson_parse_in(NULL, text, error);
}

WplLesson *wpl_lesson_parse_in(const char *folder, const char *text, GError **error) {
  g_autoptr(GError) cause = NULL;
  g_autoptr(WplLesson) lesson = wpl_lesson_new();
  g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  Parser parser = {lesson, folder, entries};
  g_array_set_clear_func(entries, entry_clear);
  if (!split_into_entries(&parser, text, &cause) || !check_lengths(&parser, &cause) ||
      !read_entries(&parser, &cause)) {
    wpl_set_error(error, WPL_CAUSE_BAD_FILE, _("line %zu: %s%s"), parser.line, cause->message,
                  hint_on_line(&parser));
    return NULL;
  }
  lesson->text = g_strdup(text);
  return g_steal_pointer(&lesson);
}

bool wpl_text_looks_like_lesson(const char *text) {
  return g_regex_match_simple("^\\h*(lesson|question)\\h*:", text,
                              G_REGEX_CASELESS | G_REGEX_MULTILINE, 0);
}
