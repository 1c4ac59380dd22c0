/* A person's text, read as the answer to a task: which of its functions is run, and with what. */
#pragma once

#include "exercises/instance.h"
#include "kernel/binding.h"
#include "kernel/source.h"
#include "plan/program.h"

/* A text with its outline. */
typedef struct {
  WplSource *source;
  WplOutline *outline;
  GArray *diagnostics; /* that its reading gave */
} WplReading;

/* `syntax` is NULL to have clang make it here. */
WplReading *wpl_reading_new(const char *text, const char *syntax, GError **error);
WplReading *wpl_reading_ref(WplReading *reading);
void wpl_reading_unref(void *reading);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WplReading, wpl_reading_unref)

typedef enum {
  WPL_LAUNCH_USUAL,    /* as the request, the launch line or the task says */
  WPL_LAUNCH_COVERING, /* in the program's blocks, whose number it has only for its own size */
  WPL_LAUNCH_AS_HOST,  /* as the program would at this size */
} WplLaunchRule;

typedef struct {
  const WplSample *task;
  WplSignature signature; /* whose expressions are the exercise's */
  WplReading *reading;
  const WplFunction *function; /* a kernel, or a host function; NULL if there is neither */
  char *objection;             /* why it does not fit, or NULL */
  int64_t objection_line;
  WplClues clues;
  WplBinding binding;
  int64_t own_size; /* the only one at which it works, or 0 */
  WplLaunchRule rule;
  bool has_usual_block; /* since neither the request nor the text asks for one */
  const WplFunction *kernels[WPL_MAX_ENTRIES]; /* these two are set by compiling */
  WplProgram *program;
} WplAnswer;

/* With `is_strict`, the program may have no size and no value of its own. */
WplAnswer *wpl_answer_new(WplReading *reading, const WplSample *task, bool is_strict);
void wpl_answer_free(void *answer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WplAnswer, wpl_answer_free)

/* Whether its function has the task's very name, or with `or_other`, one of its other names. */
bool wpl_answer_is_named(const WplAnswer *answer, bool or_other);

/* Adds its objection, or else what a person should know of how it was read. */
void wpl_answer_tell(const WplAnswer *answer, GArray *diagnostics);

/* What a host function that is the answer does for an instance. The trace's first arrays are the
 * exercise's parameters, by their number. The caller frees it. */
WplHostTrace *wpl_answer_walk(const WplAnswer *answer, const WplInstance *instance);
