/* The choices that are remembered, in a key file under XDG_CONFIG_HOME. Unlike GSettings, that
 * needs no installed schema and no session bus. */
#pragma once

#include "model/base.h"

/* A missing or damaged file gives empty settings. */
GKeyFile *wpl_settings_load(void);

/* Failing to remember is no reason to trouble anyone, so it is only logged. */
void wpl_settings_save(GKeyFile *settings);

/* `fallback` unless the value is a whole number from `min` to `max`. */
int64_t wpl_settings_get_int(GKeyFile *settings, const char *group, const char *key, int64_t min,
                             int64_t max, int64_t fallback);

/* The position of the value in `names`, or `fallback`. */
int wpl_settings_get_choice(GKeyFile *settings, const char *group, const char *key,
                            const char *const *names, int fallback);
