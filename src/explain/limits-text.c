#include "explain/limits-text.h"

#include "analysis/kernel-counts.h"
#include "explain/simulation-text.h"

#include <math.h>

static WplCounts counts_of(const WplVersion *version) {
  return version->simulated ? wpl_run_counts(version->simulated) : (WplCounts){0};
}

static double if_counted(const WplVersion *version, double value) {
  return version->simulated && !wpl_version_is_wrong(version) ? value : NAN;
}

static double time_of(const WplVersion *version) {
  return wpl_version_kernel_ns(version) > 0 ? (double)wpl_version_kernel_ns(version) : NAN;
}

static double sectors_of(const WplVersion *version) {
  const WplCounts counts = counts_of(version);
  return if_counted(version, (double)wpl_counts_sectors(&counts));
}

static double conflicts_of(const WplVersion *version) {
  const WplCounts counts = counts_of(version);
  return if_counted(version, (double)wpl_counts_conflicts(&counts));
}

static double collisions_of(const WplVersion *version) {
  return if_counted(version, (double)counts_of(version).atomic_collisions);
}

static double intensity_of(const WplVersion *version) {
  const WplCounts counts = counts_of(version);
  return if_counted(version, wpl_counts_flops_per_byte(&counts));
}

static double instructions_of(const WplVersion *version) {
  return if_counted(version, (double)counts_of(version).warp_instructions);
}

static WplText format_count(double value) {
  return wpl_format_count((int64_t)value);
}

static WplText format_time(double value) {
  return wpl_format_time((int64_t)value);
}

static bool any_has(const GArray *versions, const WplMeasure *measure) {
  for (size_t i = 0; i < versions->len; i++)
    if (measure->of(&g_array_index(versions, WplVersion, i)) > 0)
      return true;
  return false;
}

size_t wpl_measures_for(const GArray *versions, const WplMeasure *measures[WPL_MAX_MEASURES]) {
  static const WplMeasure all[] = {
      {N_("Time on the GPU"), time_of, format_time},
      {N_("Sectors moved"), sectors_of, format_count},
      {N_("Bank conflicts"), conflicts_of, format_count, true},
      {N_("Operations per byte"), intensity_of, wpl_format_mean},
      {N_("Atomic collisions"), collisions_of, format_count, true},
      {N_("Instructions"), instructions_of, format_count},
  };
  size_t count = 0;
  for (size_t i = 0; i < G_N_ELEMENTS(all) && count < WPL_MAX_MEASURES; i++)
    if (any_has(versions, &all[i]) || (all[i].of == conflicts_of && count > 0))
      measures[count++] = &all[i];
  return count;
}

WplText wpl_version_label(const WplVersion *version) {
  g_autofree char *name = wpl_printable(version->name);
  return wpl_text_printf(version->is_current ? _("%s (this one)") : "%s", name);
}

char *wpl_versions_text(const GArray *versions) {
  const WplMeasure *measures[WPL_MAX_MEASURES];
  const size_t count = wpl_measures_for(versions, measures);
  GString *text = g_string_new(NULL);
  for (size_t i = 0; i < versions->len; i++) {
    const WplVersion *version = &g_array_index(versions, WplVersion, i);
    g_string_append_printf(text, "%s%s.", i > 0 ? "\n" : "", wpl_version_label(version).text);
    if (wpl_version_is_wrong(version))
      g_string_append(text, _(" It is not right yet."));
    for (size_t j = 0; j < count; j++)
      if (!isnan(measures[j]->of(version)))
        g_string_append_printf(text, " %s: %s.", _(measures[j]->title),
                               measures[j]->format(measures[j]->of(version)).text);
  }
  return g_string_free(text, FALSE);
}

const char *wpl_resource_title(WplResource resource) {
  static const char *const titles[WPL_N_RESOURCES] = {N_("Registers"), N_("Shared memory"),
                                                      N_("Block size")};
  return _(titles[resource]);
}

WplText wpl_resource_use(const WplOccupancy *occupancy, WplResource resource) {
  if (resource == WPL_RESOURCE_BLOCK_SIZE)
    return wpl_format_plural(occupancy->block_warps, "%s warp", "%s warps");
  return resource == WPL_RESOURCE_REGISTERS
             ? wpl_text_printf(_("%s a thread"), wpl_format_count(occupancy->registers).text)
             : wpl_text_printf(_("%s a block"),
                               wpl_format_bytes((double)occupancy->shared_bytes).text);
}

WplText wpl_format_operations(double per_s) {
  static const char *const prefixes[] = {"", " k", " M", " G", " T", " P"};
  size_t power = 0;
  for (; per_s >= 1000 && power + 1 < G_N_ELEMENTS(prefixes); power++)
    per_s /= 1000;
  return wpl_text_printf("%s%s", wpl_format_mean(per_s).text, prefixes[power]);
}

static char *describe_occupancy(const GArray *versions) {
  static const char *const cures[WPL_N_RESOURCES] = {
      N_("Registers are the limit: keep fewer values at once, or use __launch_bounds__."),
      N_("Shared memory is the limit: use smaller tiles, or more threads for each."),
      N_("The block’s size is the limit: take one that fills it evenly, such as 256 threads.")};
  WplOccupancy occupancy;
  if (!wpl_current_occupancy(versions, &occupancy))
    return g_strdup(_("It needs a run on a GPU."));
  const int64_t n_warps = occupancy.warps[occupancy.limit];
  return g_strdup_printf(
      occupancy.registers == WPL_UNKNOWN
          ? _("Registers aside, an H100’s multiprocessor would hold %s of its %s warps at once. %s")
          : _("A multiprocessor holds %s of its %s warps at once. %s"),
      wpl_format_count(n_warps).text, wpl_format_count(occupancy.most_warps).text,
      n_warps == occupancy.most_warps ? _("Nothing limits it.") : _(cures[occupancy.limit]));
}

static char *describe_roofline(const GArray *versions) {
  WplRoofline roofline;
  if (!wpl_roofline_of(versions, &roofline))
    return g_strdup(_("It needs a right result from a GPU, in device memory."));
  const WplRooflinePoint *point = roofline.points;
  while (point + 1 < roofline.points + roofline.n_points && !point->version->is_current)
    point++;
  const double roof = wpl_roofline_at(&roofline, point->per_byte);
  g_autofree char *name = wpl_printable(point->version->name);
  g_autofree char *sentence = g_strdup_printf(
      roof < roofline.peak_bytes_per_s * point->per_byte
          ? _("%s reaches %s of the roof, which there is the GPU’s arithmetic.")
          : _("%s reaches %s of the roof, which there is the memory’s speed."),
      name,
      wpl_text_printf(point->is_rough ? _("roughly %.0f%%") : "%.0f%%", 100 * point->per_s / roof)
          .text);
  return g_strconcat(sentence,
                     roofline.is_cached
                         ? _(" The data fits the cache, which is faster; a larger size "
                             "tests the memory.")
                         : "",
                     NULL);
}

static char *describe_versions(const GArray *versions) {
  const WplRun *measured = wpl_versions_measured(versions);
  const WplRun *simulated = NULL;
  for (size_t i = 0; i < versions->len; i++)
    simulated = g_array_index(versions, WplVersion, i).simulated ?: simulated;
  if (!simulated || simulated->request.size < 0)
    return g_strdup(simulated ? _("Counted by the simulator, over all launches.") : "");
  const WplText size = wpl_format_plural(simulated->request.size, "%s element", "%s elements");
  return measured ? g_strdup_printf(_("Counted by the simulator at %s, and timed at %s."),
                                    size.text, wpl_format_count(measured->request.size).text)
                  : g_strdup_printf(_("Counted by the simulator at %s."), size.text);
}

char *wpl_limits_caption(const WplScene *scene) {
  return (scene->kind == WPL_SCENE_VERSIONS   ? describe_versions
          : scene->kind == WPL_SCENE_ROOFLINE ? describe_roofline
                                              : describe_occupancy)(scene->versions);
}
