#include "exercises/description.h"

#include "base/size.h"
#include "base/units.h"
#include "exercises/declaration.h"
#include "exercises/entries.h"
#include "exercises/goals.h"
#include "exercises/instance.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define FORMAT "1"
#define MAX_CASES 100
#define MAX_GOALS 32
#define DEFAULT_SEED 1

/* The first four are in the order of the roles. */
// clang-format off
#define KEYS(ROW) \
  ROW(INPUT, "Input") ROW(OUTPUT, "Output") ROW(VALUE, "Value") ROW(EXTRA, "Extra") \
  ROW(FORMAT, "Format") ROW(TITLE, "Title") ROW(SUMMARY, "Summary") ROW(TASK, "Task") \
  ROW(HINT, "Hint") ROW(KERNEL, "Kernel") ROW(FUNCTION, "Function") ROW(TYPE, "Type") \
  ROW(ALSO, "Also") ROW(ALLOW, "Allow") ROW(TOLERANCE, "Tolerance") ROW(WITHIN, "Within") \
  ROW(SHOW, "Show") ROW(THREADS, "Threads") ROW(COMPLEXITY, "Complexity") \
  ROW(BLOCK, "Block") ROW(CHUNKS, "Chunks") \
  ROW(SIZE, "Size") ROW(SIMULATED, "Simulated-size") ROW(CASES, "Cases") ROW(SEED, "Seed") \
  ROW(FAULTS, "Fault-points") ROW(GOAL, "Goal") ROW(WHEN, "When") ROW(POINTS, "Points")
// clang-format on

#define CODE(code, name) KEY_##code,
#define NAME(code, name) name,
typedef enum {
  KEYS(CODE) N_KEYS
} Key;
static const char *const keys[] = {KEYS(NAME) NULL};

typedef struct {
  WplExercise *exercise;
  bool is_hidden;
  const char *definitions[WPL_MAX_PARAMETERS];
  size_t n_defined;
  Key subject;       /* the last key that others may add to */
  size_t first_case; /* these two are of that line */
  size_t n_cases;
  int64_t lines[N_KEYS]; /* where each key last stood */
  int64_t line;
  GError **error;
} Parser;

#define REFUSE(self, ...) wpl_fail((self)->error, WPL_CAUSE_BAD_FILE, __VA_ARGS__)

static const char *keep(const Parser *self, const char *text) {
  g_autofree char *shown = wpl_printable(text);
  return g_string_chunk_insert(self->exercise->strings, shown);
}

static bool read_number(const Parser *self, const char *text, double *number) {
  g_autoptr(WplExpression) expression =
      wpl_read_whole_expression(text, &(WplScope){0}, self->error);
  if (!expression)
    return false;
  *number = wpl_expression_value(expression, NULL);
  return (*number >= 0 && *number < 0x1p48) || REFUSE(self, _("that must be a number from 0 up"));
}

static bool read_count(const Parser *self, const char *text, int64_t *count) {
  double number = 0;
  if (!read_number(self, text, &number))
    return false;
  *count = (int64_t)number;
  return (number >= 1 && number == floor(number)) ||
         REFUSE(self, _("that must be a whole number from 1 up"));
}

static bool read_block(const Parser *self, const char *text) {
  WplExercise *exercise = self->exercise;
  int64_t *const sides[] = {&exercise->sample.default_block, &exercise->sample.default_block_y,
                            &exercise->block_z};
  g_auto(GStrv) parts = g_strsplit(text, "x", WPL_MAX_EXTENTS);
  double threads = 1;
  for (size_t i = 0; i == 0 || (i < WPL_MAX_EXTENTS && parts[i]); i++) {
    if (!read_count(self, parts[i] ?: "", sides[i]))
      return false;
    threads *= (double)*sides[i];
  }
  return threads <= 1024 || REFUSE(self, _("a block holds at most 1,024 threads"));
}

static bool read_threads(const Parser *self, const char *text) {
  const WplSignature *signature = &self->exercise->signature;
  const WplScope scope = wpl_scope_of_values(signature, signature->n_parameters);
  for (size_t axis = 0; axis < WPL_MAX_EXTENTS; axis++) {
    self->exercise->threads[axis] = wpl_expression_parse(&text, &scope, self->error);
    if (!self->exercise->threads[axis] || !*text)
      return self->exercise->threads[axis] != NULL;
    if (*text++ != ',')
      break;
  }
  return REFUSE(self, _("write it as in “%s”"), "Threads: cols, rows");
}

static bool read_complexity(const Parser *self, const char *text) {
  const WplSignature *signature = &self->exercise->signature;
  const WplScope scope = wpl_scope_of_values(signature, signature->n_parameters);
  self->exercise->complexity = wpl_expression_parse(&text, &scope, self->error);
  return self->exercise->complexity &&
         (!*text || REFUSE(self, _("write it as in “%s”"), "Complexity: m * k * n"));
}

static bool read_cases(Parser *self, const char *text) {
  GArray *cases = self->exercise->cases;
  g_auto(GStrv) sizes = g_strsplit(text, ",", -1);
  self->first_case = cases->len;
  self->n_cases = g_strv_length(sizes);
  for (GStrv size = sizes; *size; size++) {
    WplCase added = {.seed = DEFAULT_SEED, .points = 1, .is_hidden = self->is_hidden};
    if (g_regex_match_simple("^\\d{3}$", *size, 0, 0) && size > sizes)
      return REFUSE(self, _("a size has no comma in it, and a space follows the one after it"));
    if (!read_count(self, *size, &added.size))
      return false;
    g_array_append_val(cases, added);
  }
  return cases->len <= MAX_CASES || REFUSE(self, _("there may be %d cases"), MAX_CASES);
}

static WplGoal *last_goal(const Parser *self) {
  return &g_array_index(self->exercise->goals, WplGoal, self->exercise->goals->len - 1);
}

static bool read_condition(const Parser *self, const char *text) {
  const WplSignature *signature = &self->exercise->signature;
  WplScope scope = wpl_scope_of_values(signature, signature->n_parameters);
  wpl_goal_scope_add(&scope);
  wpl_expression_free(last_goal(self)->condition);
  last_goal(self)->condition = wpl_read_whole_expression(text, &scope, self->error);
  return last_goal(self)->condition != NULL;
}

static bool read_for_cases(const Parser *self, Key key, const char *text) {
  for (size_t i = self->first_case; i < self->first_case + self->n_cases; i++) {
    WplCase *each = &g_array_index(self->exercise->cases, WplCase, i);
    if (!(key == KEY_SEED ? read_count(self, text, &each->seed)
                          : read_number(self, text, &each->points)))
      return false;
  }
  return true;
}

/* A line that adds to the one above it. */
static bool read_detail(const Parser *self, Key key, const char *text) {
  WplSignature *signature = &self->exercise->signature;
  const Key subject = self->subject;
  WplParameter *parameter = &signature->parameters[MAX(self->n_defined, 1) - 1];
  if (key == KEY_ALSO && subject <= KEY_EXTRA)
    return (parameter->other_names = g_intern_string(text)) != NULL;
  if (key == KEY_ALSO && (subject == KEY_KERNEL || subject == KEY_FUNCTION))
    return (signature->other_names = g_intern_string(text)) != NULL;
  if (key == KEY_ALLOW && subject <= KEY_VALUE)
    return wpl_allow_forms(signature, self->n_defined - 1, text, self->error);
  if ((key == KEY_TOLERANCE || key == KEY_WITHIN) && subject == KEY_OUTPUT)
    return read_number(self, text, key == KEY_WITHIN ? &parameter->within : &parameter->tolerance);
  if (key == KEY_SHOW && subject <= KEY_OUTPUT)
    return (parameter->is_picture = g_str_equal(text, "picture") && parameter->extents[1]) ||
           REFUSE(self, _("only “Show: picture” is known, for a buffer of rows and columns"));
  if (key == KEY_WHEN && subject == KEY_GOAL)
    return read_condition(self, text);
  if (key == KEY_POINTS && subject == KEY_GOAL)
    return read_number(self, text, &last_goal(self)->points);
  if ((key == KEY_POINTS || key == KEY_SEED) && (subject == KEY_CASES || subject == KEY_SIMULATED))
    return read_for_cases(self, key, text);
  return REFUSE(self, _("“%s” does not go with the line above it"), keys[key]);
}

static bool read_entry(Parser *self, Key key, const char *text) {
  WplExercise *exercise = self->exercise;
  WplSample *sample = &exercise->sample;
  const size_t index = self->n_defined;
  switch (key) {
  case KEY_INPUT ... KEY_EXTRA:
    self->n_defined++;
    return wpl_define_parameter(&exercise->signature, index, self->definitions[index], self->error);
  case KEY_FORMAT:
    return g_str_equal(text, FORMAT) || REFUSE(self, _("that format needs a newer Warpline"));
  case KEY_TITLE:
    return (sample->title = keep(self, text)) != NULL;
  case KEY_SUMMARY:
    return (sample->summary = keep(self, text)) != NULL;
  case KEY_TASK:
    return (exercise->task = keep(self, text)) != NULL;
  case KEY_HINT:
    g_ptr_array_add(exercise->hints, (char *)keep(self, text));
    return true;
  case KEY_KERNEL:
  case KEY_FUNCTION:
    exercise->signature.function = g_intern_string(text);
    exercise->signature.is_for_host = key == KEY_FUNCTION;
    return g_regex_match_simple("^[A-Za-z_][A-Za-z0-9_]*$", text, 0, 0) ||
           REFUSE(self, _("that must be the name of a function"));
  case KEY_THREADS:
    return read_threads(self, text);
  case KEY_COMPLEXITY:
    return read_complexity(self, text);
  case KEY_BLOCK:
    return read_block(self, text);
  case KEY_CHUNKS:
    sample->features = g_str_equal(text, "yes") ? WPL_FEATURE_CHUNKS : 0;
    return sample->features || g_str_equal(text, "no") || REFUSE(self, _("that must be yes or no"));
  case KEY_SIZE:
    return read_count(self, text, &sample->default_size);
  case KEY_SIMULATED:
    self->first_case = 0;
    self->n_cases = 1;
    return read_count(self, text, &sample->simulated_size);
  case KEY_CASES:
    return read_cases(self, text);
  case KEY_FAULTS:
    return read_number(self, text, &exercise->fault_points);
  case KEY_GOAL:
    g_array_append_vals(exercise->goals, &(WplGoal){wpl_printable(text), NULL, 1}, 1);
    return exercise->goals->len <= MAX_GOALS || REFUSE(self, _("there may be %d goals"), MAX_GOALS);
  default:
    return true;
  }
}

static bool is_among(Key key, const Key *list) {
  while (*list != N_KEYS && *list != key)
    list++;
  return *list == key;
}

#define IS_AMONG(key, ...) is_among(key, (const Key[]){__VA_ARGS__, N_KEYS})

static bool check_goal(Parser *self) {
  if (self->subject != KEY_GOAL || last_goal(self)->condition)
    return true;
  self->line = self->lines[KEY_GOAL];
  return REFUSE(self, _("a goal needs a “When” line under it"));
}

static bool read_line(Parser *self, Key key, const char *text) {
  if (self->is_hidden && !IS_AMONG(key, KEY_CASES, KEY_SEED, KEY_POINTS))
    return REFUSE(self, _("this file holds only cases"));
  if (IS_AMONG(key, KEY_ALSO, KEY_ALLOW, KEY_TOLERANCE, KEY_WITHIN, KEY_SHOW, KEY_SEED, KEY_WHEN,
               KEY_POINTS))
    return read_detail(self, key, text);
  if (self->lines[key] && key > KEY_EXTRA &&
      !IS_AMONG(key, KEY_TYPE, KEY_HINT, KEY_CASES, KEY_GOAL))
    return REFUSE(self, _("“%s” is there twice"), keys[key]);
  if (!*text)
    return REFUSE(self, _("“%s” needs something after it"), keys[key]);
  if (!check_goal(self))
    return false;
  self->subject = key;
  self->lines[key] = self->line;
  return read_entry(self, key, text);
}

static bool declare_all(Parser *self, const GArray *entries) {
  WplSignature *signature = &self->exercise->signature;
  g_autoptr(GHashTable) types = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  for (size_t i = 0; i < entries->len; i++) {
    const WplEntryLine *entry = &g_array_index(entries, WplEntryLine, i);
    self->line = entry->line;
    if (entry->key == KEY_TYPE && !wpl_declare_type(types, entry->value, self->error))
      return false;
    if (entry->key > KEY_EXTRA)
      continue;
    const char *rest =
        wpl_declare_parameter(signature, types, (WplRole)entry->key, entry->value, self->error);
    if (!rest)
      return false;
    self->definitions[signature->n_parameters - 1] = rest;
  }
  return true;
}

static bool read_file(Parser *self, const char *text) {
  g_autoptr(GArray) entries = wpl_entries_read(text, keys, &self->line, self->error);
  self->subject = N_KEYS;
  if (!entries || (!self->is_hidden && !declare_all(self, entries)))
    return false;
  for (size_t i = 0; i < entries->len; i++) {
    const WplEntryLine *entry = &g_array_index(entries, WplEntryLine, i);
    self->line = entry->line;
    if (!read_line(self, (Key)entry->key, entry->value))
      return false;
  }
  return check_goal(self);
}

/* Gives what was left out its default. */
static bool complete(Parser *self) {
  WplExercise *exercise = self->exercise;
  WplSample *sample = &exercise->sample;
  const WplSignature *signature = &exercise->signature;
  self->line = 0;
  self->lines[KEY_KERNEL] |= self->lines[KEY_FUNCTION];
  for (Key key = 0; key < N_KEYS; key++)
    if (!self->lines[key] &&
        IS_AMONG(key, KEY_TITLE, KEY_SUMMARY, KEY_KERNEL, KEY_OUTPUT, KEY_SIZE))
      return REFUSE(self, _("it has no “%s” line"), keys[key]);
  for (size_t i = signature->n_parameters; i-- > 0;)
    if (wpl_parameter_is_buffer(&signature->parameters[i]))
      sample->element = signature->parameters[i].element;
  exercise->task = exercise->task ?: sample->summary;
  sample->default_block = sample->default_block ?: 256;
  sample->simulated_size = sample->simulated_size ?: MIN(sample->default_size, 65536);
  g_array_index(exercise->cases, WplCase, 0).size = sample->simulated_size;
  return exercise->threads[0] || read_threads(self, "size");
}

/* A chunk is the same exercise at a smaller size, on part of each vector. */
static bool check_chunks(Parser *self, const WplInstance *instance) {
  const WplSignature *signature = &self->exercise->signature;
  const WplParameter *last = NULL;
  size_t n_buffers = 0;
  bool fits = true;
  for (size_t i = 0; i < signature->n_parameters; i++) {
    const WplParameter *each = &signature->parameters[i];
    if (!wpl_parameter_is_buffer(each))
      continue;
    fits &= (double)instance->lengths[i] == instance->variables[WPL_SLOT_SIZE] &&
            (!last || (last->type_name == each->type_name && last->role == WPL_ROLE_INPUT)) &&
            !(each->allowed & ~WPL_ALLOW_IN_PLACE) && each->copy_of == i;
    last = each;
    n_buffers++;
  }
  if (fits && last && !last->value && n_buffers <= WPL_MAX_KERNEL_BUFFERS)
    return true;
  self->line = self->lines[KEY_CHUNKS];
  return REFUSE(self,
                _("chunks need up to two inputs and then an output that starts unwritten, all "
                  "of one type and as long as the size"));
}

static bool check_size(Parser *self, int64_t size) {
  const WplSignature *signature = &self->exercise->signature;
  const WplForm form = wpl_form_usual(signature);
  g_autoptr(WplInstance) instance = wpl_instance_new(self->exercise, &form, size, 1, self->error);
  for (size_t i = 0; instance && i < signature->n_parameters; i++) {
    const WplParameter *each = &signature->parameters[i];
    if (each->allowed & WPL_ALLOW_IN_PLACE &&
        instance->lengths[i] != instance->lengths[each->written_over])
      return REFUSE(self, _("%s is allowed in place of an input of another length"), each->name);
    if (each->allowed & WPL_ALLOW_PER_BLOCK && (instance->lengths[i] != 1 || !each->value))
      return REFUSE(self, _("%s is allowed per block, so it must be one element that starts at 0"),
                    each->name);
  }
  return instance && (!self->exercise->sample.features || check_chunks(self, instance));
}

WplExercise *wpl_exercise_parse(const char *name, char *texts[WPL_N_EXERCISE_FILES],
                                GError **error) {
  g_autoptr(WplExercise) exercise = wpl_exercise_new(name, texts);
  g_autoptr(GError) cause = NULL;
  Parser parser = {exercise, .error = &cause};
  exercise->fault_points = 2;
  g_array_append_vals(exercise->cases, &(WplCase){.seed = DEFAULT_SEED, .points = 4}, 1);
  bool ok = read_file(&parser, exercise->texts[WPL_EXERCISE_DESCRIPTION]) && complete(&parser) &&
            check_size(&parser, exercise->sample.default_size);
  for (size_t i = 0; ok && i < exercise->cases->len; i++)
    ok = check_size(&parser, wpl_exercise_case(exercise, i)->size);
  if (ok && exercise->texts[WPL_EXERCISE_HIDDEN]) {
    parser.is_hidden = true;
    ok = read_file(&parser, exercise->texts[WPL_EXERCISE_HIDDEN]);
    parser.line = ok ? 0 : parser.line;
    for (size_t i = 0; ok && i < exercise->cases->len; i++)
      ok = check_size(&parser, wpl_exercise_case(exercise, i)->size);
  }
  if (ok || !cause)
    return g_steal_pointer(&exercise);
  const char *file =
      wpl_exercise_file_names[parser.is_hidden ? WPL_EXERCISE_HIDDEN : WPL_EXERCISE_DESCRIPTION];
  if (g_str_has_suffix(cause->message, "."))
    cause->message[strlen(cause->message) - 1] = '\0';
  if (parser.line > 0)
    wpl_set_error(error, WPL_CAUSE_BAD_FILE, _("%s, line %" PRId64 ": %s"), file, parser.line,
                  cause->message);
  else
    wpl_set_error(error, WPL_CAUSE_BAD_FILE, "%s: %s", file, cause->message);
  return NULL;
}
