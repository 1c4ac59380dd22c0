/* warpline bandwidth: the flags and the output of NVIDIA's bandwidthTest. */
#pragma once

#include "cli/command.h"

typedef enum {
  WPL_BANDWIDTH_QUICK,
  WPL_BANDWIDTH_RANGE,
  WPL_BANDWIDTH_SHMOO,
} WplBandwidthMode;

/* It borrows the arguments' text. */
typedef struct {
  bool help;
  bool csv;
  bool write_combined;
  bool cpu_timing;
  bool to_device;
  bool from_device;
  bool on_device;
  bool pageable;
  WplBandwidthMode mode;
  const char *device;
  const char *worker_command;
  int64_t start_bytes;
  int64_t end_bytes;
  int64_t increment_bytes;
} WplBandwidthFlags;

/* Whether these arguments, or the name that the program was started by, ask for it. */
bool wpl_bandwidth_is_asked(char **argv);

bool wpl_bandwidth_parse(char **argv, WplBandwidthFlags *flags, GError **error);
void wpl_bandwidth_write_help(WplSink *out);

/* Of int64_t: the sizes to copy, in bytes. */
GArray *wpl_bandwidth_sizes(const WplBandwidthFlags *flags);

WplExit wpl_command_bandwidth(char **argv, WplSink *out, GError **error);
