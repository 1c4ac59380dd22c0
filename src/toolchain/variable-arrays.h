/* nvcc takes `int a[n] = {1, 2}` where n is a variable, as GCC does. clang refuses it. */
#pragma once

#include "base/base.h"

/* The source with those that clang's `messages` name in the file at `path` filled through
 * warpline/variable-arrays.h. Every line keeps its number. The caller frees it. */
char *wpl_variable_arrays_fill(const char *source, const char *path, const char *messages);
