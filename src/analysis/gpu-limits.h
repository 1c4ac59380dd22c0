/* How a measured kernel stands against its GPU's limits: its occupancy, and the roofline. */
#pragma once

#include "analysis/versions.h"

#define WPL_MULTIPROCESSOR_REGISTERS 65536

/* Of one multiprocessor, from the CUDA programming guide's tables. */
typedef struct {
  const char *capability;
  int64_t most_blocks;
  int64_t shared_kib;
  int64_t shared_grain_bytes;
  int64_t reserved_shared_bytes; /* for each block */
  int64_t float_lanes;
  int64_t n_partitions; /* each has its share of the registers */
} WplArchitecture;

/* NULL for one that is not known. */
const WplArchitecture *wpl_architecture_of(const WplDevice *device);

/* Operations a second in single precision, with a multiply-add as two; or NaN. */
double wpl_peak_flops(const WplDevice *device);

typedef enum {
  WPL_RESOURCE_REGISTERS,
  WPL_RESOURCE_SHARED_MEMORY,
  WPL_RESOURCE_BLOCK_SIZE, /* by its threads, or by the number of blocks that may be resident */
  WPL_N_RESOURCES,
} WplResource;

/* All for one multiprocessor. */
typedef struct {
  int64_t block_warps;
  int64_t most_warps;
  int64_t warps[WPL_N_RESOURCES]; /* that each resource leaves room for, up to the most */
  WplResource limit;              /* the block's size, unless another is tighter */
  int64_t registers;              /* for each thread; WPL_UNKNOWN in the simulator */
  int64_t shared_bytes;
} WplOccupancy;

/* False if the run lacks the figures, or its GPU is of an unknown kind. */
bool wpl_occupancy_of(const WplRun *run, WplOccupancy *occupancy);

/* The same for a simulated kernel as if on an H100, with registers left aside. */
bool wpl_simulated_occupancy_of(const WplRun *run, WplOccupancy *occupancy);

/* Of the current version: on its GPU if it ran on one, and else from the simulator. */
bool wpl_current_occupancy(const GArray *versions, WplOccupancy *occupancy);

#define WPL_MAX_ROOFLINE_POINTS 8

typedef struct {
  const WplVersion *version;
  double per_byte; /* operations for each byte of the inputs and the output */
  double per_s;
  bool is_rough; /* its time is near the timer's floor */
} WplRooflinePoint;

typedef struct {
  double peak_bytes_per_s;
  double peak_per_s; /* in single precision; NaN if it is not known */
  bool counts_flops; /* else an operation is an element */
  bool is_cached;    /* the data fits the cache, so a point may lie above the roof */
  size_t n_points;
  WplRooflinePoint points[WPL_MAX_ROOFLINE_POINTS];
} WplRoofline;

/* Of the right versions that ran on the current one's GPU. False unless it is among them. */
bool wpl_roofline_of(const GArray *versions, WplRoofline *roofline);

/* The most operations a second that the GPU allows there. */
double wpl_roofline_at(const WplRoofline *roofline, double per_byte);
