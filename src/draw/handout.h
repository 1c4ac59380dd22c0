/* A lesson on paper: its questions, and from a new page their answers. */
#pragma once

#include "lessons/lesson.h"

/* `results` holds the runs of each step. It writes an A4 PDF, atomically, on any thread. */
bool wpl_handout_save(const char *path, const WplLesson *lesson, const GPtrArray *results,
                      GError **error);
