/* The PCIe link between the host and a GPU. */
#pragma once

#include "model/device.h"

/* Sets the device's link and its peak rate from NVML, which is loaded on demand. Both stay
 * unknown if it is absent or cannot tell. */
void wpl_pcie_describe(int domain, int bus, int slot, WplDevice *device);

/* In one direction, after line coding and before packet headers. WPL_UNKNOWN if unrated. */
int64_t wpl_pcie_peak_bytes_per_s(unsigned generation, unsigned n_lanes);
