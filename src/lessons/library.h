/* Finds lessons: those that came with Warpline, the user's own, and any file. */
#pragma once

#include "lessons/lesson.h"

/* Of WplLesson, in the order of a course and then the user's own. `problem` is set for the first
 * of those that cannot be read, and the rest are there all the same. */
GPtrArray *wpl_lessons_load(GError **problem);

/* Fails with WPL_CAUSE_BAD_FILE and a sentence that names the file, and the line if it has one. */
WplLesson *wpl_lesson_open(const char *path, GError **error);

/* By its name, or else as a file. */
WplLesson *wpl_lesson_find(const char *name, GError **error);

/* By its name or its first lines. */
bool wpl_file_is_lesson(const char *path);
