#include "samples/samples.h"

#include "model/units.h"

extern const WplSample wpl_sample_hello, wpl_sample_round_trip, wpl_sample_add_small,
    wpl_sample_add_int, wpl_sample_add_float;

const WplSample *const wpl_samples[] = {
    &wpl_sample_hello,   &wpl_sample_round_trip, &wpl_sample_add_small,
    &wpl_sample_add_int, &wpl_sample_add_float,  NULL,
};

const WplSample *const wpl_first_sample = &wpl_sample_add_int;

const WplSample *wpl_sample_find(const char *name, GError **error) {
  const char *names[G_N_ELEMENTS(wpl_samples)] = {NULL};
  for (size_t i = 0; wpl_samples[i]; i++)
    names[i] = wpl_samples[i]->name;
  const int found = wpl_names_find(names, name);
  if (found >= 0)
    return wpl_samples[found];

  g_autofree char *shown = wpl_printable(name);
  g_autofree char *choices = wpl_names_join(names);
  wpl_set_error(error, WPL_CAUSE_BAD_REQUEST, "There is no sample “%s”. Choose %s.", shown,
                choices);
  return NULL;
}
