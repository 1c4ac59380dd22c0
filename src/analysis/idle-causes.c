#include "analysis/idle-causes.h"

#include "analysis/steps.h"

const char *const wpl_idle_cause_names[] = {"host", "wait", "stream", "launch", "unknown", NULL};

/* So much of the end of a launching call is the launch's own cost. */
#define LAUNCH_NS 30000

/* Work that is queued for longer than this on an idle GPU is held by something. */
#define HELD_NS 100000

#define LOADER "data[ _]?load|load[ _]?(data|batch)|IteratorGetNext|(next|get|fetch)[ _]?batch"

static guint hash_share(gconstpointer data) {
  const WplIdleShare *share = data;
  return share->name * 8 + share->cause;
}

static gboolean shares_equal(gconstpointer a, gconstpointer b) {
  return memcmp(a, b, offsetof(WplIdleShare, is_loader)) == 0;
}

GHashTable *wpl_idle_shares_new(void) {
  return g_hash_table_new_full(hash_share, shares_equal, g_free, NULL);
}

void wpl_idle_shares_add(GHashTable *shares, const WplIdleShare *share) {
  WplIdleShare *sum = g_hash_table_lookup(shares, share);
  if (!sum) {
    g_hash_table_add(shares, g_memdup2(share, sizeof *share));
    return;
  }
  sum->idle_ns += share->idle_ns;
  sum->count += share->count;
  sum->worst = share->worst_ns > sum->worst_ns ? share->worst : sum->worst;
  sum->worst_ns = MAX(sum->worst_ns, share->worst_ns);
}

static int compare_shares(gconstpointer a, gconstpointer b) {
  const WplIdleShare *left = a;
  const WplIdleShare *right = b;
  return (left->idle_ns < right->idle_ns) - (left->idle_ns > right->idle_ns)
             ?: (hash_share(a) > hash_share(b)) - (hash_share(a) < hash_share(b));
}

GArray *wpl_idle_shares_finish(GHashTable *shares) {
  GArray *sorted = g_array_new(FALSE, FALSE, sizeof(WplIdleShare));
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, shares);
  for (void *share; g_hash_table_iter_next(&iterator, &share, NULL);)
    g_array_append_vals(sorted, share, 1);
  g_hash_table_unref(shares);
  g_array_sort(sorted, compare_shares);
  return sorted;
}

/* Had the host not waited, it would have been ahead by as long as it did. So the wait answers for
 * the GPU's pauses until that much later. */
typedef struct {
  size_t call;
  int64_t end_ns;
  int64_t horizon_ns;
} Wait;

/* A process's latest wait may have begun after a launch whose work is yet to come. */
typedef struct {
  Wait settled;
  Wait latest;
} Waits;

typedef enum {
  NAME_UNSEEN,
  NAME_PLAIN,
  NAME_OF_LOADER,
  NAME_OF_STEP,
} NameKind;

struct WplIdleJudge {
  const WplLinks *links;
  WplStretch stretch;
  Waits *waits;   /* by process */
  uint8_t *kinds; /* a NameKind for each name */
  GRegex *loader;
};

WplIdleJudge *wpl_idle_judge_new(const WplLinks *links, WplStretch stretch) {
  const WplIdleJudge judge = {links, stretch, g_new0(Waits, links->n_processes),
                              g_new0(uint8_t, wpl_spans_n_names(links->spans)),
                              g_regex_new(LOADER, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL)};
  return g_memdup2(&judge, sizeof judge);
}

void wpl_idle_judge_free(WplIdleJudge *judge) {
  g_free(judge->waits);
  g_free(judge->kinds);
  g_regex_unref(judge->loader);
  g_free(judge);
}

static const WplSpan *span_at(const WplIdleJudge *self, size_t index) {
  return &self->links->spans->items[index];
}

static NameKind kind_of(const WplIdleJudge *self, size_t span) {
  uint8_t *kind = &self->kinds[span_at(self, span)->name];
  const char *name = *kind ? NULL : wpl_spans_name(self->links->spans, span_at(self, span)->name);
  if (name)
    *kind = g_regex_match(self->loader, name, 0, NULL)      ? NAME_OF_LOADER
            : g_str_has_prefix(name, WPL_PROFILER_STEP "#") ? NAME_OF_STEP
                                                            : NAME_PLAIN;
  return *kind;
}

static Wait stronger(Wait a, Wait b) {
  return b.horizon_ns > a.horizon_ns ? b : a;
}

void wpl_idle_judge_note_wait(WplIdleJudge *self, size_t span) {
  const bool is_copy = span_at(self, span)->kind != WPL_SPAN_HOST;
  const size_t call = is_copy ? wpl_links_parent(self->links, span) : span;
  if (call == WPL_NO_SPAN ||
      wpl_span_end_ns(span_at(self, call)) < wpl_span_end_ns(span_at(self, span)))
    return;
  Waits *waits = &self->waits[wpl_links_process(self->links, call)];
  const int64_t end_ns = wpl_span_end_ns(span_at(self, call));
  waits->settled = stronger(waits->settled, waits->latest);
  waits->latest = (Wait){call, end_ns, end_ns + span_at(self, call)->duration_ns};
}

typedef struct {
  const WplIdleJudge *judge;
  GHashTable *shares;
  size_t work; /* that ends it */
} Gap;

static int64_t overlap_ns(const WplIdleJudge *self, size_t span, WplStretch part) {
  return wpl_stretch_part_ns(part, span_at(self, span));
}

/* `named` is the host's span that is blamed, or WPL_NO_SPAN. */
static void charge(const Gap *gap, WplIdleCause cause, size_t named, int64_t ns) {
  const bool has_name = named != WPL_NO_SPAN;
  if (ns > 0)
    wpl_idle_shares_add(gap->shares,
                        &(WplIdleShare){cause, has_name ? span_at(gap->judge, named)->name : 0,
                                        has_name && kind_of(gap->judge, named) == NAME_OF_LOADER,
                                        ns, 1, has_name ? named : gap->work, ns});
}

typedef struct {
  size_t loader; /* the outermost that overlaps most */
  size_t filler; /* the shortest that fills over half */
} Suspects;

static void weigh(const WplIdleJudge *self, size_t span, WplStretch part, Suspects *suspects) {
  const int64_t ns = overlap_ns(self, span, part);
  const NameKind kind = ns > 0 ? kind_of(self, span) : NAME_UNSEEN;
  if (kind == NAME_OF_LOADER &&
      (suspects->loader == WPL_NO_SPAN || ns >= overlap_ns(self, suspects->loader, part)))
    suspects->loader = span;
  if (kind == NAME_PLAIN && ns > (part.to_ns - part.from_ns) / 2 &&
      (suspects->filler == WPL_NO_SPAN ||
       span_at(self, span)->duration_ns < span_at(self, suspects->filler)->duration_ns))
    suspects->filler = span;
}

/* Looks at all that the call's thread did in that part. */
static Suspects find_suspects(const WplIdleJudge *self, size_t call, WplStretch part) {
  Suspects suspects = {WPL_NO_SPAN, WPL_NO_SPAN};
  size_t span = call;
  for (; span != WPL_NO_SPAN && span_at(self, span)->start_ns > part.from_ns;
       span = wpl_links_earlier(self->links, span))
    weigh(self, span, part, &suspects);
  for (; span != WPL_NO_SPAN; span = wpl_links_parent(self->links, span))
    weigh(self, span, part, &suspects);
  return suspects;
}

/* A call stands for itself where no operator is around it. */
static size_t operator_or_call(const WplIdleJudge *self, size_t span) {
  const size_t range = span == WPL_NO_SPAN ? span : wpl_links_operator(self->links, span);
  return range == WPL_NO_SPAN || kind_of(self, range) == NAME_OF_STEP ? span : range;
}

static void blame_host(const Gap *gap, size_t call, WplStretch part) {
  const WplIdleJudge *self = gap->judge;
  const Waits *waits = &self->waits[wpl_links_process(self->links, call)];
  const bool is_latest_over = waits->latest.end_ns <= span_at(self, call)->start_ns;
  const Wait wait = is_latest_over ? stronger(waits->settled, waits->latest) : waits->settled;
  const int64_t until_ns = CLAMP(wait.horizon_ns, part.from_ns, part.to_ns);
  const int64_t since_ns = wait.horizon_ns > 0 ? span_at(self, wait.call)->start_ns : 0;
  const WplStretch waited = {CLAMP(since_ns, part.from_ns, until_ns), until_ns};
  const Suspects suspects = find_suspects(self, call, part);
  const bool has_loader = suspects.loader != WPL_NO_SPAN;
  const int64_t loader_ns = has_loader ? overlap_ns(self, suspects.loader, part) : 0;
  const int64_t wait_ns =
      waited.to_ns - waited.from_ns - (has_loader ? overlap_ns(self, suspects.loader, waited) : 0);
  const int64_t rest_ns = part.to_ns - part.from_ns - loader_ns - wait_ns;
  const int64_t filler_ns =
      has_loader || suspects.filler == WPL_NO_SPAN
          ? 0
          : overlap_ns(self, suspects.filler, part) - overlap_ns(self, suspects.filler, waited);
  charge(gap, WPL_IDLE_HOST, suspects.loader, loader_ns);
  if (wait_ns > 0)
    charge(gap, WPL_IDLE_WAIT, operator_or_call(self, wait.call), wait_ns);
  if (filler_ns > 0)
    charge(gap, WPL_IDLE_HOST, operator_or_call(self, suspects.filler), filler_ns);
  charge(gap, WPL_IDLE_HOST, WPL_NO_SPAN, rest_ns - filler_ns);
}

void wpl_idle_judge_gap(WplIdleJudge *self, size_t before, size_t after, GHashTable *shares) {
  const Gap gap = {self, shares, after};
  const int64_t start_ns = wpl_span_end_ns(span_at(self, before));
  const int64_t end_ns = span_at(self, after)->start_ns;
  const int64_t from_ns = MAX(start_ns, self->stretch.from_ns);
  const int64_t to_ns = MIN(end_ns, self->stretch.to_ns);
  const size_t call = wpl_links_parent(self->links, after);
  if (to_ns <= from_ns || call == WPL_NO_SPAN) {
    charge(&gap, WPL_IDLE_UNKNOWN, WPL_NO_SPAN, to_ns - from_ns);
    return;
  }
  const int64_t queued_ns = wpl_span_end_ns(span_at(self, call));
  const int64_t launched_ns =
      MAX(span_at(self, call)->start_ns, MIN(queued_ns, end_ns) - LAUNCH_NS);
  const int64_t middle_ns = CLAMP(launched_ns, from_ns, to_ns);
  const bool is_held =
      end_ns - MAX(start_ns, queued_ns) > HELD_NS ||
      (queued_ns <= start_ns && span_at(self, before)->stream != span_at(self, after)->stream);
  if (middle_ns > from_ns)
    blame_host(&gap, call, (WplStretch){from_ns, middle_ns});
  charge(&gap, is_held ? WPL_IDLE_STREAM : WPL_IDLE_LAUNCH, WPL_NO_SPAN, to_ns - middle_ns);
}
