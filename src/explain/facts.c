#include "explain/facts.h"

#include "analysis/kernel-counts.h"
#include "analysis/links.h"
#include "analysis/rate.h"
#include "analysis/shares.h"
#include "analysis/speedup.h"
#include "base/i18n.h"
#include "explain/phrases.h"
#include "explain/run-text.h"
#include "explain/span-text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define MAX_RANGES_NAMED 4

static void fact_clear(void *data) {
  WplFact *fact = data;
  g_free(fact->name);
  g_free(fact->value);
}

GArray *wpl_facts_new(void) {
  GArray *facts = g_array_new(FALSE, FALSE, sizeof(WplFact));
  g_array_set_clear_func(facts, fact_clear);
  return facts;
}

void wpl_facts_add(GArray *facts, const char *name, const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *value = g_strdup_vprintf(format, args);
  va_end(args);
  if (*value) {
    const WplFact fact = {g_strdup(name), wpl_printable(value)};
    g_array_append_val(facts, fact);
  }
}

static void add_spread(GArray *facts, const WplSpread *spread) {
  g_autofree char *description = wpl_spread_describe(spread);
  if (description && spread->count > 1)
    wpl_facts_add(facts, _("Spread"), "%s %s", wpl_format_time(spread->median_ns).text,
                  description);
}

static void add_rate(GArray *facts, const WplRun *run, const WplSpan *span) {
  const WplRate rate = wpl_rate_of_span(run, span);
  const WplText speed = wpl_format_rate(rate.bytes_per_s);
  if (!isnan(rate.share_of_peak) && span->kind == WPL_SPAN_D2D)
    wpl_facts_add(facts, _("Rate"),
                  _("%s copied; read plus written, that is %s of the memory’s peak"), speed.text,
                  wpl_format_share(rate.share_of_peak).text);
  else if (!isnan(rate.share_of_peak))
    wpl_facts_add(facts, _("Rate"),
                  rate.limit == WPL_LIMIT_LINK ? _("%s, %s of the link’s peak")
                                               : _("%s, %s of the memory’s peak"),
                  speed.text, wpl_format_share(rate.share_of_peak).text);
  else if (!isnan(rate.bytes_per_s))
    wpl_facts_add(facts, _("Rate"), "%s%s", speed.text,
                  rate.cached ? _(", helped by the GPU’s cache") : "");
}

static WplText dimensions(const uint32_t sizes[3]) {
  if (sizes[1] <= 1 && sizes[2] <= 1)
    return wpl_format_count(sizes[0]);
  return wpl_text_printf("%u×%u×%u", sizes[0], MAX(sizes[1], 1), MAX(sizes[2], 1));
}

static uint32_t largest(const uint32_t sizes[3]) {
  return MAX(sizes[0], MAX(sizes[1], sizes[2]));
}

static void add_origin(GArray *facts, const WplRun *run, size_t index) {
  const WplSpan *span = &run->spans.items[index];
  const WplSpanDetail *detail = wpl_spans_detail(&run->spans, span);
  const size_t partner = wpl_spans_partner(&run->spans, index);

  if (span->stream == 0 && run->request.default_stream > WPL_DEFAULT_STREAM_NONE)
    wpl_facts_add(facts, _("Stream"), _("the default stream"));
  else if (span->stream >= 0)
    wpl_facts_add(facts, _("Stream"), "%d", span->stream);
  if (detail->rank >= 0)
    wpl_facts_add(facts, _("Rank"), "%d", detail->rank);
  if (detail->device >= 0)
    wpl_facts_add(facts, "GPU", "%" PRId64, detail->device);
  if (detail->memory >= 0)
    wpl_facts_add(facts, _("Host memory"), "%s", _(wpl_host_memory_names[detail->memory]));
  if (detail->pid >= 0)
    wpl_facts_add(facts, _("Process"), "%" PRId64, detail->pid);
  if (detail->tid >= 0)
    wpl_facts_add(facts, _("Thread"), "%" PRId64, detail->tid);
  if (detail->grid[0] > 0) {
    const WplText grid = wpl_text_printf(ngettext("%s block", "%s blocks", largest(detail->grid)),
                                         dimensions(detail->grid).text);
    const WplText block =
        wpl_text_printf(ngettext("%s thread", "%s threads", largest(detail->block)),
                        dimensions(detail->block).text);
    wpl_facts_add(facts, _("Launch"), _("%s of %s"), grid.text, block.text);
  }
  if (detail->registers >= 0)
    wpl_facts_add(facts, _("Registers"), _("%" PRId64 " for each thread"), detail->registers);
  if (detail->shared_bytes >= 0)
    wpl_facts_add(facts, _("Shared memory"), _("%s for each block"),
                  wpl_format_bytes((double)detail->shared_bytes).text);
  if (partner != WPL_NO_SPAN) {
    const WplSpan *other = &run->spans.items[partner];
    g_autofree char *name = wpl_span_name(run, other);
    wpl_facts_add(facts, span->kind == WPL_SPAN_HOST ? _("Issued") : _("Issued by"), _("%s, at %s"),
                  name, wpl_format_time(other->start_ns).text);
  }
}

static void add_hardware_time(GArray *facts, const WplRun *run, const WplSpan *span) {
  const int64_t hardware_ns = wpl_spans_detail(&run->spans, span)->hardware_duration_ns;
  if (hardware_ns >= 0 && wpl_span_holds_staging(run, span))
    wpl_facts_add(facts, _("Hardware"), _("%s from the transfer’s first byte to its last"),
                  wpl_format_time(hardware_ns).text);
  else if (hardware_ns >= 0)
    wpl_facts_add(facts, _("Hardware"),
                  hardware_ns > span->duration_ns ? _("%s, which is %s more")
                                                  : _("%s, which is %s less"),
                  wpl_format_time(hardware_ns).text,
                  wpl_format_time(ABS(hardware_ns - span->duration_ns)).text);
}

/* Work takes the arguments of its operator too, since that has the shapes. */
static void add_arguments(GArray *facts, const WplRun *run, size_t index) {
  const uint32_t arguments = wpl_spans_detail(&run->spans, &run->spans.items[index])->arguments;
  g_auto(GStrv) lines = g_strsplit(wpl_spans_name(&run->spans, arguments), "\n", -1);
  for (GStrv line = lines; *line; line++) {
    const char *colon = strstr(*line, ": ");
    g_autofree char *key = colon ? g_strndup(*line, (size_t)(colon - *line)) : NULL;
    g_autofree char *shown = wpl_shortened(key);
    if (colon)
      wpl_facts_add(facts, shown, "%s", colon + 2);
  }
}

/* Gives the innermost range. */
static size_t add_ranges(GArray *facts, const WplRun *run, size_t index) {
  const WplLinks *links = wpl_run_links(run);
  const bool is_work = run->spans.items[index].kind != WPL_SPAN_HOST;
  const size_t call = is_work ? wpl_links_parent(links, index) : index;
  const size_t innermost = call == WPL_NO_SPAN ? call : wpl_links_parent(links, call);
  g_autoptr(GString) path = g_string_new(NULL);
  size_t range = innermost;
  for (size_t i = 0; i < MAX_RANGES_NAMED && range != WPL_NO_SPAN;
       i++, range = wpl_links_parent(links, range)) {
    g_autofree char *name = wpl_span_name(run, &run->spans.items[range]);
    g_string_append_printf(path, "%s%s", i > 0 ? _(", in ") : "", name);
  }
  wpl_facts_add(facts, is_work ? _("Operator") : _("Within"), "%s", path->str);
  return is_work ? innermost : WPL_NO_SPAN;
}

GArray *wpl_span_facts(const WplRun *run, size_t index) {
  const WplSpan *span = &run->spans.items[index];
  GArray *facts = wpl_facts_new();
  wpl_facts_add(facts, _("Start"), "%s", wpl_span_start(run, span).text);
  wpl_facts_add(facts, _("Duration"), "%s%s", wpl_span_time(run, span).text,
                wpl_span_near_timer_floor(run, span) ? _(", near the timer’s floor") : "");
  const size_t range = wpl_run_is_trace(run) ? add_ranges(facts, run, index) : WPL_NO_SPAN;
  if (wpl_span_holds_staging(run, span))
    wpl_facts_add(facts, _("Holds"),
                  _("the host’s staging in a pinned buffer, and the transfer over the link"));
  add_hardware_time(facts, run, span);
  add_spread(facts, wpl_spans_spread(&run->spans, span));
  wpl_facts_add(facts, _("Share"), _("%s of the run"),
                wpl_format_share(wpl_run_share(run, span->duration_ns)).text);
  if (span->bytes >= 0)
    wpl_facts_add(facts, _("Bytes"), "%s%s", wpl_format_bytes((double)span->bytes).text,
                  span->kind == WPL_SPAN_KERNEL ? _(" read and written") : "");
  add_rate(facts, run, span);
  add_origin(facts, run, index);
  if (range != WPL_NO_SPAN)
    add_arguments(facts, run, range);
  add_arguments(facts, run, index);
  g_autofree char *label = wpl_span_name(run, span);
  if (strstr(label, "…"))
    wpl_facts_add(facts, _("Name"), "%s", wpl_spans_name(&run->spans, span->name));
  return facts;
}

GArray *wpl_range_facts(WplRun *run, int64_t from_ns, int64_t to_ns) {
  GArray *facts = wpl_facts_new();
  WplSum sums[WPL_N_SPAN_KINDS];
  int64_t covered_ns[WPL_N_SPAN_KINDS];
  wpl_lanes_measure(wpl_run_lanes(run, WPL_GROUP_BY_KIND), &run->spans, from_ns, to_ns, sums);
  wpl_spans_cover(&run->spans, from_ns, to_ns, covered_ns);
  for (int kind = 0; kind < WPL_N_SPAN_KINDS; kind++) {
    const WplSum *sum = &sums[kind];
    if (sum->count > 0)
      wpl_facts_add(facts, wpl_kind_title(run, kind), _("%s in %s%s%s"),
                    wpl_format_time(covered_ns[kind]).text,
                    wpl_format_plural(sum->count, "%s span", "%s spans").text,
                    sum->bytes > 0 ? ", " : "",
                    sum->bytes > 0 ? wpl_format_bytes((double)sum->bytes).text : "");
  }
  return facts;
}

GArray *wpl_run_facts(const WplRun *run) {
  const WplDevice *device = &run->device;
  GArray *facts = wpl_facts_new();
  g_autofree char *source = wpl_run_source(run);
  g_autofree char *overhead = wpl_run_overhead(run);
  g_autoptr(GDateTime) utc = run->created ? g_date_time_new_from_iso8601(run->created, NULL) : NULL;
  g_autoptr(GDateTime) local = utc ? g_date_time_to_local(utc) : NULL;
  g_autofree char *when = local ? g_date_time_format(local, "%Y-%m-%d %H:%M") : NULL;

  wpl_facts_add(facts, _("Device"), "%s%s%s", source, device->link ? ", " : "", device->link ?: "");
  add_spread(facts, &run->spread);
  wpl_facts_add(facts, _("Not in the total"), "%s", overhead);
  if (g_strcmp0(run->timer, "hardware") == 0)
    wpl_facts_add(facts, _("Timer"), _("the hardware’s timestamps, from CUPTI"));
  else if (g_strcmp0(run->timer, "events") == 0 || g_strcmp0(run->timer, "both") == 0)
    wpl_facts_add(facts, _("Timer"), _("CUDA events%s%s"),
                  g_str_equal(run->timer, "both") ? _(" and CUPTI") : "",
                  run->gated ? _(", with the work queued beforehand") : "");
  else if (run->timer)
    wpl_facts_add(facts, _("Timer"), "%s",
                  g_str_equal(run->timer, "host-clock") ? _("the host’s clock") : run->timer);
  if (run->placed)
    wpl_facts_add(facts, _("Timeline"),
                  _("the calls of a pass with no timer, and the work of a timed pass placed among "
                    "them"));
  if (device->driver_version && device->runtime_version)
    wpl_facts_add(facts, "CUDA", _("driver %s, runtime %s"), device->driver_version,
                  device->runtime_version);
  wpl_facts_add(facts, wpl_run_is_simulated(run) ? _("Simulated") : _("Measured"), "%s",
                when ?: "");
  wpl_facts_add(facts, _("Note"), "%s", run->note ?: "");
  return facts;
}

/* The rate of the kind of work that took longest, of those that have one. */
static void add_leading_rate(GArray *facts, const WplRun *run) {
  static const char *const captions[WPL_N_SPAN_KINDS][2] = {
      [WPL_SPAN_H2D] = {N_("to the device"), N_("copying in")},
      [WPL_SPAN_KERNEL] = {N_("read and written"), N_("read and written")},
      [WPL_SPAN_D2D] = {N_("on the device"), N_("copying")},
      [WPL_SPAN_D2H] = {N_("from the device"), N_("copying out")}};
  const char *caption = NULL;
  double bytes_per_s = 0;
  int64_t longest_ns = 0;

  for (int kind = WPL_SPAN_H2D; kind <= WPL_SPAN_D2H; kind++) {
    const WplSum *sum = &run->totals.kinds[kind];
    const WplRate rate = wpl_rate_of_sum(run, kind, sum);
    if (!isnan(rate.bytes_per_s) && sum->duration_ns > longest_ns) {
      caption = _(captions[kind][wpl_run_is_cpu(run)]);
      bytes_per_s = rate.bytes_per_s;
      longest_ns = sum->duration_ns;
    }
  }
  if (caption)
    wpl_facts_add(facts, caption, "%s", wpl_format_rate(bytes_per_s).text);
}

static void add_counted_figures(GArray *facts, const WplRun *run) {
  const WplCounts counts = wpl_run_counts(run);
  if (wpl_counts_sectors(&counts) > 0)
    wpl_facts_add(facts, _("of fetched bytes used"), "%s",
                  wpl_format_share(MIN(wpl_counts_used_share(&counts), 1)).text);
  if (counts.shared_load_requests + counts.shared_store_requests > 0)
    wpl_facts_add(facts, _("bank conflicts"), "%s",
                  wpl_format_count(wpl_counts_conflicts(&counts)).text);
  if (counts.warp_instructions > 0)
    wpl_facts_add(facts, _("of lanes active"), "%s",
                  wpl_format_share(MIN(wpl_counts_active_share(&counts), 1)).text);
}

/* Whoever wrote a kernel can change only its own time. */
static void add_kernel_figures(GArray *facts, const WplRun *run) {
  const int64_t own_ns = run->totals.kinds[WPL_SPAN_KERNEL].duration_ns;
  const int64_t solution_ns = wpl_run_kernel(run)->solution_ns;
  wpl_facts_add(facts, _("in the kernel"), "%s%s", wpl_near_timer_floor(run, own_ns) ? "≈" : "",
                wpl_format_time(own_ns).text);
  if (run->status == WPL_STATUS_PASS && solution_ns > 0)
    wpl_facts_add(facts, _("the solution’s time"), "%s",
                  wpl_format_ratio((double)own_ns / (double)solution_ns).text);
}

GArray *wpl_run_figures(const WplRun *run) {
  const WplTotals *totals = &run->totals;
  const int64_t noise_ns = wpl_spread_noise_ns(&run->spread);
  GArray *facts = wpl_facts_new();
  add_counted_figures(facts, run);
  if (wpl_run_time_ns(run) < 0)
    return facts;

  const bool is_own_kernel =
      wpl_run_is_kernel(run) && totals->kinds[WPL_SPAN_KERNEL].duration_ns > 0;
  if (is_own_kernel)
    add_kernel_figures(facts, run);
  wpl_facts_add(facts,
                noise_ns >= 0
                    ? wpl_text_printf(_("end to end, ± %s"), wpl_format_time(noise_ns).text).text
                    : _("end to end"),
                "%s", wpl_format_time(wpl_run_time_ns(run)).text);
  if (is_own_kernel)
    return facts;
  if (wpl_run_is_trace(run) && totals->computing_ns > 0)
    wpl_facts_add(facts, _("in kernels"), "%s",
                  wpl_format_share(wpl_run_share(run, totals->computing_ns)).text);
  if (totals->copies.count > 0)
    wpl_facts_add(facts, _("spent copying"), "%s",
                  wpl_format_share(wpl_run_share(run, totals->copying_ns)).text);
  else if (totals->kinds[WPL_SPAN_KERNEL].count > 0 && !wpl_run_is_trace(run))
    wpl_facts_add(facts, _("in the kernel"), "%s",
                  wpl_format_share(wpl_run_share(run, totals->computing_ns)).text);
  add_leading_rate(facts, run);
  const double speedup = wpl_run_speedup(run, run->total_ns);
  if (!isnan(speedup))
    wpl_facts_add(facts, speedup >= 1 ? _("as fast as the CPU") : _("as long as the CPU"), "%s",
                  wpl_format_ratio(speedup >= 1 ? speedup : 1 / speedup).text);
  return facts;
}
