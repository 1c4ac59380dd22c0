#include "samples/samples.h"

#include "model/units.h"

extern const WplSample wpl_sample_hello, wpl_sample_round_trip, wpl_sample_add_small,
    wpl_sample_add_int, wpl_sample_add_float, wpl_sample_copy_in, wpl_sample_copy_out,
    wpl_sample_copy_within;

const WplSample *const wpl_samples[] = {
    &wpl_sample_hello,   &wpl_sample_round_trip, &wpl_sample_add_small,
    &wpl_sample_add_int, &wpl_sample_add_float,  NULL,
};

/* What `warpline bandwidth` runs. */
static const WplSample *const unlisted[] = {&wpl_sample_copy_in, &wpl_sample_copy_out,
                                            &wpl_sample_copy_within};

const WplSample *const wpl_first_sample = &wpl_sample_add_int;

bool wpl_sample_is_listed(const char *name) {
  for (size_t i = 0; wpl_samples[i]; i++)
    if (wpl_samples[i] == wpl_sample_find(name, NULL))
      return true;
  return false;
}

const WplSample *wpl_sample_find(const char *name, GError **error) {
  const char *names[G_N_ELEMENTS(wpl_samples)] = {NULL};
  for (size_t i = 0; wpl_samples[i]; i++)
    names[i] = wpl_samples[i]->name;
  const int found = wpl_names_find(names, name);
  if (found >= 0)
    return wpl_samples[found];
  for (size_t i = 0; name && i < G_N_ELEMENTS(unlisted); i++)
    if (g_ascii_strcasecmp(unlisted[i]->name, name) == 0)
      return unlisted[i];

  g_autofree char *shown = wpl_printable(name);
  g_autofree char *choices = wpl_names_join(names);
  wpl_set_error(error, WPL_CAUSE_BAD_REQUEST, "There is no sample “%s”. Choose %s.", shown,
                choices);
  return NULL;
}
