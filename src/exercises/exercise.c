#include "exercises/exercise.h"

const char *const wpl_exercise_file_names[] = {"exercise.txt", "reference.cu", "start.cu",
                                               "solution.cu",  "hidden.txt",   NULL};

static void goal_clear(void *data) {
  g_free(((WplGoal *)data)->title);
  wpl_expression_free(((WplGoal *)data)->condition);
}

WplExercise *wpl_exercise_new(const char *name, char *texts[WPL_N_EXERCISE_FILES]) {
  WplExercise *self = g_new0(WplExercise, 1);
  for (size_t i = 0; i < WPL_N_EXERCISE_FILES; i++)
    self->texts[i] = g_steal_pointer(&texts[i]);
  self->strings = g_string_chunk_new(1024);
  self->hints = g_ptr_array_new();
  self->cases = g_array_new(FALSE, TRUE, sizeof(WplCase));
  self->goals = g_array_new(FALSE, TRUE, sizeof(WplGoal));
  g_array_set_clear_func(self->goals, goal_clear);
  self->sample = (WplSample){.name = g_string_chunk_insert(self->strings, name),
                             .default_mode = WPL_MODE_PINNED,
                             .is_seeded = true,
                             .is_exercise = true,
                             .exercise = self};
  return self;
}

void wpl_exercise_free(WplExercise *exercise) {
  for (size_t i = 0; i < WPL_N_EXERCISE_FILES; i++)
    g_free(exercise->texts[i]);
  for (size_t i = 0; i < WPL_MAX_PARAMETERS; i++) {
    WplParameter *parameter = &exercise->signature.parameters[i];
    wpl_expression_free(parameter->value);
    for (size_t axis = 0; axis < WPL_MAX_EXTENTS; axis++)
      wpl_expression_free(parameter->extents[axis]);
  }
  for (size_t axis = 0; axis < WPL_MAX_EXTENTS; axis++)
    wpl_expression_free(exercise->threads[axis]);
  wpl_expression_free(exercise->complexity);
  g_string_chunk_free(exercise->strings);
  g_ptr_array_unref(exercise->hints);
  g_array_unref(exercise->cases);
  g_array_unref(exercise->goals);
  g_free(exercise);
}

double wpl_exercise_max_score(const WplExercise *exercise) {
  double score = exercise->fault_points;
  for (size_t i = 0; i < exercise->cases->len; i++)
    score += wpl_exercise_case(exercise, i)->points;
  for (size_t i = 0; i < exercise->goals->len; i++)
    score += wpl_exercise_goal(exercise, i)->points;
  return score;
}
