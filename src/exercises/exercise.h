/* An exercise, as its folder describes it. docs/exercises.md has the format. */
#pragma once

#include "exercises/signature.h"
#include "plan/sample.h"

typedef enum {
  WPL_EXERCISE_DESCRIPTION,
  WPL_EXERCISE_REFERENCE,
  WPL_EXERCISE_START, /* the files from here on may be missing */
  WPL_EXERCISE_SOLUTION,
  WPL_EXERCISE_HIDDEN,
  WPL_N_EXERCISE_FILES,
} WplExerciseFile;

extern const char *const wpl_exercise_file_names[];

/* The slots of an expression's variables. The parameters come first. */
typedef enum {
  WPL_SLOT_SIZE = WPL_MAX_PARAMETERS,
  WPL_SLOT_WHOLE, /* whether the buffer at hand holds integers */
  WPL_SLOT_COUNTS,
} WplSlot;

typedef struct {
  int64_t size;
  int64_t seed;
  double points;
  bool is_hidden;
} WplCase;

typedef struct {
  char *title;
  WplExpression *condition;
  double points;
} WplGoal;

struct WplExercise {
  WplSample sample;
  char *texts[WPL_N_EXERCISE_FILES];
  GStringChunk *strings; /* holds the sample's, the task and the hints */
  const char *task;
  GPtrArray *hints;
  WplSignature signature;
  WplExpression *threads[WPL_MAX_EXTENTS]; /* what a grid covers along x, y and z */
  WplExpression *complexity;               /* what its arithmetic grows with; NULL for the size */
  int64_t block_z;
  GArray *cases; /* of WplCase; the first has the simulator's default size */
  GArray *goals; /* of WplGoal */
  double fault_points;
};

/* It takes the texts, and has nothing else until they are parsed. */
WplExercise *wpl_exercise_new(const char *name, char *texts[WPL_N_EXERCISE_FILES]);
void wpl_exercise_free(WplExercise *exercise);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WplExercise, wpl_exercise_free)

static inline const WplCase *wpl_exercise_case(const WplExercise *exercise, size_t index) {
  return &g_array_index(exercise->cases, WplCase, index);
}

static inline const WplGoal *wpl_exercise_goal(const WplExercise *exercise, size_t index) {
  return &g_array_index(exercise->goals, WplGoal, index);
}

double wpl_exercise_max_score(const WplExercise *exercise);
