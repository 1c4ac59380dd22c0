#include "analysis/gpu-limits.h"

#include "analysis/kernel-counts.h"
#include "analysis/rate.h"

#include <math.h>

#define REGISTER_GRAIN 256

static const WplArchitecture architectures[] = {
    {"5.0", 32, 64, 256, 0, 128, 4},      {"5.2", 32, 96, 256, 0, 128, 4},
    {"6.0", 32, 64, 256, 0, 64, 2},       {"6.1", 32, 96, 256, 0, 128, 4},
    {"7.0", 32, 96, 256, 0, 64, 4},       {"7.5", 16, 64, 256, 0, 64, 4},
    {"8.0", 32, 164, 128, 1024, 64, 4},   {"8.6", 16, 100, 128, 1024, 128, 4},
    {"8.7", 16, 164, 128, 1024, 128, 4},  {"8.9", 24, 100, 128, 1024, 128, 4},
    {"9.0", 32, 228, 128, 1024, 128, 4},  {"10.0", 32, 228, 128, 1024, 128, 4},
    {"12.0", 24, 100, 128, 1024, 128, 4},
};

const WplArchitecture *wpl_architecture_of(const WplDevice *device) {
  for (size_t i = 0; i < G_N_ELEMENTS(architectures); i++)
    if (g_strcmp0(architectures[i].capability, device->capability) == 0)
      return &architectures[i];
  return NULL;
}

double wpl_peak_flops(const WplDevice *device) {
  const WplArchitecture *gpu = wpl_architecture_of(device);
  return gpu && device->clock_hz > 0 && device->processors > 0
             ? 2 * (double)gpu->float_lanes * (double)device->processors * (double)device->clock_hz
             : NAN;
}

static int64_t rounded_up(int64_t count, int64_t grain) {
  return (count + grain - 1) / grain * grain;
}

static int64_t block_threads_of(const WplRun *run) {
  for (const WplSpan *span = run->spans.items; span < run->spans.items + run->spans.count; span++) {
    const uint32_t *block = wpl_spans_detail(&run->spans, span)->block;
    if (span->kind == WPL_SPAN_KERNEL && block[0] > 0)
      return wpl_shape_n_threads(&(WplLaunchShape){.block = {block[0], block[1], block[2]}});
  }
  return WPL_UNKNOWN;
}

static void work_out(const WplArchitecture *gpu, int64_t most_warps, int64_t n_threads,
                     int64_t registers, int64_t shared_bytes, WplOccupancy *occupancy) {
  const int64_t block_warps = rounded_up(n_threads, WPL_WARP_LANES) / WPL_WARP_LANES;
  const int64_t block_shared_bytes =
      rounded_up(shared_bytes + gpu->reserved_shared_bytes, gpu->shared_grain_bytes);
  const int64_t blocks[WPL_N_RESOURCES] = {
      WPL_MULTIPROCESSOR_REGISTERS / gpu->n_partitions /
          rounded_up(registers * WPL_WARP_LANES, REGISTER_GRAIN) * gpu->n_partitions / block_warps,
      gpu->shared_kib * WPL_KIB / MAX(block_shared_bytes, 1),
      MIN(most_warps / block_warps, gpu->most_blocks)};
  *occupancy = (WplOccupancy){block_warps, most_warps, .limit = WPL_RESOURCE_BLOCK_SIZE,
                              .registers = registers, .shared_bytes = shared_bytes};
  for (WplResource resource = 0; resource < WPL_N_RESOURCES; resource++) {
    occupancy->warps[resource] = MIN(blocks[resource] * block_warps, most_warps);
    occupancy->limit = blocks[resource] < blocks[occupancy->limit] ? resource : occupancy->limit;
  }
}

bool wpl_occupancy_of(const WplRun *run, WplOccupancy *occupancy) {
  const WplArchitecture *gpu = wpl_architecture_of(&run->device);
  const WplUserKernel *kernel = wpl_run_kernel(run);
  const int64_t n_threads = block_threads_of(run);
  if (!gpu || kernel->registers < 1 || kernel->registers > WPL_MULTIPROCESSOR_REGISTERS ||
      kernel->shared_bytes < 0 || kernel->shared_bytes > WPL_GIB || n_threads < 1 ||
      n_threads > WPL_MAX_BLOCK_WARPS * WPL_WARP_LANES || run->device.processors < 1 ||
      run->device.resident_threads / run->device.processors < WPL_WARP_LANES)
    return false;
  work_out(gpu, run->device.resident_threads / run->device.processors / WPL_WARP_LANES, n_threads,
           kernel->registers, kernel->shared_bytes, occupancy);
  return true;
}

bool wpl_simulated_occupancy_of(const WplRun *run, WplOccupancy *occupancy) {
  const WplLaunchCounts *launch =
      run->launches->len > 0 ? &g_array_index(run->launches, WplLaunchCounts, 0) : NULL;
  const int64_t shared_bytes = launch ? launch->shared_bytes : 0;
  const int64_t n_threads = launch ? wpl_shape_n_threads(&launch->shape) : 0;
  if (n_threads < 1 || n_threads > WPL_MAX_BLOCK_WARPS * WPL_WARP_LANES || shared_bytes < 0 ||
      shared_bytes > WPL_GIB)
    return false;
  work_out(wpl_architecture_of(&(WplDevice){.capability = "9.0"}), 64, n_threads, 1, shared_bytes,
           occupancy);
  occupancy->registers = WPL_UNKNOWN;
  return true;
}

bool wpl_current_occupancy(const GArray *versions, WplOccupancy *occupancy) {
  for (size_t i = 0; i < versions->len; i++) {
    const WplVersion *version = &g_array_index(versions, WplVersion, i);
    if (version->is_current)
      return version->measured
                 ? wpl_occupancy_of(version->measured, occupancy)
                 : version->simulated && wpl_simulated_occupancy_of(version->simulated, occupancy);
  }
  return false;
}

/* The simulator may have had fewer elements. An earlier release's worker gives no complexity, and
 * the flops are then unknown. */
static double flops_of(const WplVersion *version) {
  const WplRun *simulated = version->simulated;
  if (!simulated || simulated->request.size <= 0)
    return 0;
  const double from = wpl_run_kernel(simulated)->complexity;
  const double to = wpl_run_kernel(version->measured)->complexity;
  const double growth = isnan(from) && isnan(to) ? (double)version->measured->request.size /
                                                       (double)simulated->request.size
                                                 : to / from;
  return isfinite(growth) ? (double)wpl_run_counts(simulated).flops * growth : 0;
}

static bool can_place(const WplVersion *version, const WplRun *current) {
  return wpl_version_kernel_ns(version) > 0 &&
         version->measured->totals.kinds[WPL_SPAN_KERNEL].bytes > 0 &&
         !wpl_route_is_in_place(wpl_request_route(&version->measured->request)) &&
         g_strcmp0(version->measured->device.name, current->device.name) == 0;
}

bool wpl_roofline_of(const GArray *versions, WplRoofline *roofline) {
  const WplRun *current = wpl_versions_measured(versions);
  if (!current || current->device.memory_peak_bytes_per_s <= 0)
    return false;
  const WplDevice *device = &current->device;
  bool has_current = false;
  *roofline = (WplRoofline){(double)device->memory_peak_bytes_per_s, wpl_peak_flops(device),
                            .counts_flops = true};
  for (size_t i = 0; i < versions->len && roofline->n_points < WPL_MAX_ROOFLINE_POINTS; i++) {
    const WplVersion *version = &g_array_index(versions, WplVersion, i);
    if (!can_place(version, current))
      continue;
    roofline->points[roofline->n_points++].version = version;
    has_current |= version->is_current;
    roofline->counts_flops &= flops_of(version) > 0;
  }
  for (WplRooflinePoint *point = roofline->points; point < roofline->points + roofline->n_points;
       point++) {
    const WplRun *run = point->version->measured;
    const int64_t size_bytes = run->totals.kinds[WPL_SPAN_KERNEL].bytes;
    const double count =
        roofline->counts_flops ? flops_of(point->version) : (double)MAX(run->request.size, 1);
    point->per_byte = count / (double)size_bytes;
    point->per_s = count * WPL_NS_PER_S / (double)wpl_version_kernel_ns(point->version);
    point->is_rough = wpl_near_timer_floor(run, wpl_version_kernel_ns(point->version));
    roofline->is_cached |= size_bytes <= device->cache_bytes;
  }
  return has_current;
}

double wpl_roofline_at(const WplRoofline *roofline, double per_byte) {
  return fmin(roofline->peak_per_s, roofline->peak_bytes_per_s * per_byte);
}
