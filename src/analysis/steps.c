#include "analysis/steps.h"

#include "analysis/links.h"

#include <stdlib.h>
#include <string.h>

#define MAX_CHOICES 30

/* A step is unusual if it is further from the median than this many median deviations, and than
 * this part of the median. */
#define UNUSUAL_DEVIATIONS 6
#define UNUSUAL_DIVISOR 10

/* Each is less surely a step than the one before. */
static const char *const step_names[] = {"^" WPL_PROFILER_STEP "$",
                                         "^(train(ing)?[ _]?)?(step|iter|iteration)$",
                                         "^(train|batch)$", "^Optimizer\\.step#"};

/* "step" of "step 12". */
static char *stem_of(const char *name) {
  size_t length = strlen(name);
  while (length > 0 && g_ascii_isdigit(name[length - 1]))
    length--;
  while (name[length] && length > 0 && strchr(" #_:=-", name[length - 1]))
    length--;
  return length > 0 ? g_strndup(name, length) : g_strdup(name);
}

typedef struct {
  char *stem;
  int64_t count;
  int64_t ns;
} Choice;

static void choice_free(void *choice) {
  g_free(((Choice *)choice)->stem);
  g_free(choice);
}

static int compare_choices(gconstpointer a, gconstpointer b) {
  const int64_t left = (*(Choice *const *)a)->ns;
  const int64_t right = (*(Choice *const *)b)->ns;
  return (left < right) - (left > right);
}

/* Of Choice, the longest first. `by_name` is set for each name that a range has. */
static GPtrArray *list_choices(const WplSpans *spans, Choice **by_name) {
  GPtrArray *choices = g_ptr_array_new_with_free_func(choice_free);
  g_autoptr(GHashTable) by_stem = g_hash_table_new(g_str_hash, g_str_equal);
  for (size_t i = 0; i < spans->count; i++) {
    const WplSpan *span = &spans->items[i];
    if (!wpl_span_is_range(spans, span))
      continue;
    Choice **choice = &by_name[span->name];
    g_autofree char *stem = *choice ? NULL : stem_of(wpl_spans_name(spans, span->name));
    if (stem && !(*choice = g_hash_table_lookup(by_stem, stem))) {
      *choice = g_memdup2(&(Choice){g_steal_pointer(&stem)}, sizeof(Choice));
      g_hash_table_insert(by_stem, (*choice)->stem, *choice);
      g_ptr_array_add(choices, *choice);
    }
    (*choice)->count++;
    (*choice)->ns += span->duration_ns;
  }
  g_ptr_array_sort(choices, compare_choices);
  return choices;
}

GStrv wpl_step_choices(const WplRun *run) {
  g_autofree Choice **by_name = g_new0(Choice *, wpl_spans_n_names(&run->spans));
  g_autoptr(GPtrArray) choices = list_choices(&run->spans, by_name);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (size_t i = 0, count = 0; i < choices->len && count < MAX_CHOICES; i++) {
    const Choice *choice = g_ptr_array_index(choices, i);
    if (choice->count > 1 && ++count)
      g_strv_builder_add(names, choice->stem);
  }
  return g_strv_builder_end(names);
}

static const Choice *choose(const GPtrArray *choices, const char *range) {
  g_autofree char *stem = range ? stem_of(range) : NULL;
  for (size_t i = 0; i < (range ? 1 : G_N_ELEMENTS(step_names)); i++) {
    g_autoptr(GRegex) regex = g_regex_new(step_names[i], G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    for (size_t j = 0; j < choices->len; j++) {
      const Choice *choice = g_ptr_array_index(choices, j);
      if (stem ? g_str_equal(choice->stem, stem)
               : (i == 0 || choice->count > 1) && g_regex_match(regex, choice->stem, 0, NULL))
        return choice;
    }
  }
  return NULL;
}

typedef struct {
  GArray *steps; /* of WplJobStep */
  WplCover work;
} Process;

static WplJobStep *step_at(const GArray *steps, size_t index) {
  return &g_array_index(steps, WplJobStep, index);
}

/* Each round has one vote, so that a long warm-up does not decide. */
static bool fill_their_rounds(const GArray *steps) {
  size_t n_filled = 0;
  for (size_t i = 1; i < steps->len; i++) {
    const WplJobStep *step = step_at(steps, i);
    n_filled += step->duration_ns >= step->start_ns - (step[-1].start_ns + step[-1].duration_ns);
  }
  return 2 * n_filled >= steps->len - 1;
}

/* A range such as the optimizer's is only the end of each step, which then reaches back to the
 * last. */
static void fill_the_gaps(GArray *steps) {
  if (steps->len < 2 ||
      (fill_their_rounds(steps) && !g_str_has_prefix(step_at(steps, 0)->name, "Optimizer.")))
    return;
  for (size_t i = steps->len - 1; i > 0; i--) {
    WplJobStep *step = step_at(steps, i);
    const int64_t start_ns = step[-1].start_ns + step[-1].duration_ns;
    step->duration_ns += step->start_ns - start_ns;
    step->start_ns = start_ns;
  }
  g_array_remove_index(steps, 0);
}

static WplJobStep *step_holding(const GArray *steps, int64_t ns) {
  size_t low = 0;
  for (size_t high = steps->len; low < high;) {
    const size_t middle = low + (high - low) / 2;
    if (step_at(steps, middle)->start_ns <= ns)
      low = middle + 1;
    else
      high = middle;
  }
  WplJobStep *step = low > 0 ? step_at(steps, low - 1) : NULL;
  return step && ns < step->start_ns + step->duration_ns ? step : NULL;
}

/* Work that comes before any with a known launch was launched before the capture began. */
static size_t first_launched(const WplLinks *links) {
  for (size_t i = 0; i < links->spans->count; i++)
    if (links->spans->items[i].kind != WPL_SPAN_HOST && wpl_links_parent(links, i) != WPL_NO_SPAN)
      return i;
  return 0;
}

/* The backward pass has a thread of its own, so any thread of the process counts. */
static void add_work(const WplLinks *links, Process *processes, Process *fallback) {
  const WplSpans *spans = links->spans;
  for (size_t i = first_launched(links); i < spans->count; i++) {
    if (spans->items[i].kind == WPL_SPAN_HOST)
      continue;
    const size_t call = wpl_links_parent(links, i);
    Process *process = call == WPL_NO_SPAN ? fallback : &processes[wpl_links_process(links, call)];
    WplJobStep *step =
        process->steps
            ? step_holding(process->steps, spans->items[call == WPL_NO_SPAN ? i : call].start_ns)
            : NULL;
    if (!step)
      continue;
    process->work.ns = 0;
    wpl_cover_add(&process->work, WPL_WHOLE_TRACE, &spans->items[i]);
    step->gpu_ns += process->work.ns;
  }
}

/* Ranks' steps are one if they have one name, and as many of that name came before them. */
static void merge(GArray *all, GHashTable *places, const GArray *own) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  for (size_t i = 0; i < own->len; i++) {
    const WplJobStep *step = step_at(own, i);
    const size_t n_before = GPOINTER_TO_SIZE(g_hash_table_lookup(seen, step->name));
    g_autofree char *key = g_strdup_printf("%zu %p", n_before, (const void *)step->name);
    const size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(places, key));
    g_hash_table_insert(seen, (char *)step->name, GSIZE_TO_POINTER(n_before + 1));
    if (place == 0) {
      g_array_append_vals(all, step, 1);
      g_hash_table_insert(places, g_steal_pointer(&key), GSIZE_TO_POINTER(all->len));
      continue;
    }
    WplJobStep *known = step_at(all, place - 1);
    const int64_t gpu_ns = MAX(known->gpu_ns, step->gpu_ns);
    *known = step->duration_ns > known->duration_ns ? *step : *known;
    known->gpu_ns = gpu_ns;
  }
}

static int compare_starts(gconstpointer a, gconstpointer b) {
  const int64_t left = ((const WplJobStep *)a)->start_ns;
  const int64_t right = ((const WplJobStep *)b)->start_ns;
  return (left > right) - (left < right);
}

static void gather(GArray *all, const WplLinks *links, Choice *const *by_name,
                   const Choice *chosen) {
  const WplSpans *spans = links->spans;
  g_autofree Process *processes = g_new0(Process, links->n_processes);
  g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Process *first = NULL;
  for (size_t i = 0; i < spans->count; i++) {
    const WplSpan *span = &spans->items[i];
    if (by_name[span->name] != chosen || !wpl_span_is_range(spans, span))
      continue;
    Process *process = &processes[wpl_links_process(links, i)];
    first = first ?: process;
    process->steps = process->steps ?: g_array_new(FALSE, FALSE, sizeof(WplJobStep));
    if (!step_holding(process->steps, span->start_ns))
      g_array_append_vals(
          process->steps,
          &(WplJobStep){wpl_spans_name(spans, span->name), i, span->start_ns, span->duration_ns},
          1);
  }
  for (size_t i = 0; i < links->n_processes; i++)
    if (processes[i].steps)
      fill_the_gaps(processes[i].steps);
  add_work(links, processes, first ?: processes);
  for (size_t i = 0; i < links->n_processes; i++) {
    g_autoptr(GArray) own = processes[i].steps;
    if (own)
      merge(all, places, own);
  }
  g_array_sort(all, compare_starts);
}

/* Of the durations from `first` on, or of how far each is from `middle_ns`. */
static WplSpread spread_from(const GArray *steps, size_t first, int64_t middle_ns) {
  g_autofree int64_t *times_ns = g_new(int64_t, steps->len);
  for (size_t i = first; i < steps->len; i++)
    times_ns[i - first] = llabs(step_at(steps, i)->duration_ns - middle_ns);
  return wpl_spread_of(times_ns, steps->len - first);
}

static WplSpread gpu_spread_from(const GArray *steps, size_t first) {
  g_autofree int64_t *times_ns = g_new(int64_t, steps->len);
  for (size_t i = first; i < steps->len; i++)
    times_ns[i - first] = step_at(steps, i)->gpu_ns;
  return wpl_spread_of(times_ns, steps->len - first);
}

static void judge(WplSteps *self) {
  const GArray *steps = self->steps;
  const int64_t median_ns = spread_from(steps, 0, 0).median_ns;
  const int64_t usual_ns = MAX(UNUSUAL_DEVIATIONS * spread_from(steps, 0, median_ns).median_ns,
                               median_ns / UNUSUAL_DIVISOR);
  size_t first = 0;
  for (; first < steps->len / 2 && step_at(steps, first)->duration_ns - median_ns > usual_ns;
       first++)
    step_at(steps, first)->is_warm_up = true;
  self->spread = spread_from(steps, first, 0);
  self->gpu_spread = gpu_spread_from(steps, first);
  self->typical = first;
  self->n_steady = (int64_t)(steps->len - first);
  self->steady = (WplStretch){step_at(steps, first)->start_ns, 0, true};
  for (size_t i = first; i < steps->len; i++) {
    WplJobStep *step = step_at(steps, i);
    step->is_outlier = llabs(step->duration_ns - median_ns) > usual_ns;
    self->steady.to_ns = MAX(self->steady.to_ns, step->start_ns + step->duration_ns);
    if (llabs(step->duration_ns - self->spread.median_ns) <
        llabs(step_at(steps, self->typical)->duration_ns - self->spread.median_ns))
      self->typical = i;
  }
}

WplSteps *wpl_steps_of(const WplRun *run, const char *range) {
  WplSteps *self = g_new(WplSteps, 1);
  *self = (WplSteps){NULL, g_array_new(FALSE, FALSE, sizeof(WplJobStep)), WPL_SPREAD_UNKNOWN,
                     .steady = WPL_WHOLE_TRACE, .gpu_spread = WPL_SPREAD_UNKNOWN};
  if (!wpl_run_is_trace(run))
    return self;
  g_autofree Choice **by_name = g_new0(Choice *, wpl_spans_n_names(&run->spans));
  g_autoptr(GPtrArray) choices = list_choices(&run->spans, by_name);
  const Choice *chosen = choose(choices, range ?: run->of.trace.step_range);
  if (chosen)
    gather(self->steps, wpl_run_links(run), by_name, chosen);
  if (chosen && self->steps->len > 0) {
    self->range = g_strdup(chosen->stem);
    judge(self);
  }
  return self;
}

void wpl_steps_free(WplSteps *steps) {
  g_free(steps->range);
  g_array_unref(steps->steps);
  g_free(steps);
}

bool wpl_steps_are_named(const WplSteps *steps, const char *name) {
  g_autofree char *stem = stem_of(name);
  return g_strcmp0(steps->range, stem) == 0;
}
