#include "gpu/pcie-link.h"

#include "model/units.h"

#include <dlfcn.h>

/* Toolkits often lack nvml.h, and these few entry points have kept their form for a decade. All
 * return 0 for success. */
typedef int (*NvmlCall)(void);
typedef int (*NvmlFind)(const char *pci_address, void **handle);
typedef int (*NvmlQuery)(void *handle, unsigned *value);

int64_t wpl_pcie_peak_bytes_per_s(unsigned generation, unsigned n_lanes) {
  static const double lane_bits_per_s[] = {2.5e9 * 8 / 10,   5e9 * 8 / 10,     8e9 * 128 / 130,
                                           16e9 * 128 / 130, 32e9 * 128 / 130, 64e9 * 242 / 256};
  if (generation < 1 || generation > G_N_ELEMENTS(lane_bits_per_s) || n_lanes == 0)
    return WPL_UNKNOWN;
  return (int64_t)(lane_bits_per_s[generation - 1] / 8 * n_lanes);
}

static bool query_link(void *nvml, const char *address, unsigned *generation, unsigned *n_lanes) {
  const NvmlCall init = (NvmlCall)dlsym(nvml, "nvmlInit_v2");
  const NvmlCall shutdown = (NvmlCall)dlsym(nvml, "nvmlShutdown");
  const NvmlFind find = (NvmlFind)dlsym(nvml, "nvmlDeviceGetHandleByPciBusId_v2");
  /* An idle link drops to a lower generation, so ask for the most that GPU and slot agree on. */
  const NvmlQuery get_generation = (NvmlQuery)dlsym(nvml, "nvmlDeviceGetMaxPcieLinkGeneration");
  const NvmlQuery get_width = (NvmlQuery)dlsym(nvml, "nvmlDeviceGetCurrPcieLinkWidth");
  void *handle = NULL;

  if (!init || !shutdown || !find || !get_generation || !get_width || init() != 0)
    return false;
  const bool known = find(address, &handle) == 0 && get_generation(handle, generation) == 0 &&
                     get_width(handle, n_lanes) == 0;
  return shutdown() == 0 && known;
}

void wpl_pcie_describe(int domain, int bus, int slot, WplDevice *device) {
  /* Never closed: the driver's libraries do not expect to be unloaded. */
  void *nvml = dlopen("libnvidia-ml.so.1", RTLD_NOW);
  const WplText address = wpl_text_printf("%08x:%02x:%02x.0", domain, bus, slot);
  unsigned generation = 0;
  unsigned n_lanes = 0;

  if (!nvml || !query_link(nvml, address.text, &generation, &n_lanes))
    return;
  device->link_peak_bytes_per_s = wpl_pcie_peak_bytes_per_s(generation, n_lanes);
  if (device->link_peak_bytes_per_s != WPL_UNKNOWN)
    device->link = g_strdup_printf("PCIe %u.0 x%u", generation, n_lanes);
}
