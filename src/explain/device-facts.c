/* All that is known of a device, for the device view and `warpline devices`. */
#include "explain/wording.h"

static void add_count(GArray *facts, const char *name, int64_t count) {
  if (count >= 0)
    wpl_facts_add(facts, name, "%s", wpl_format_count(count).text);
}

static void add_bytes(GArray *facts, const char *name, int64_t bytes) {
  if (bytes > 0)
    wpl_facts_add(facts, name, "%s", wpl_format_bytes((double)bytes).text);
}

static void add_peak(GArray *facts, const char *name, int64_t bytes_per_s, const char *meaning) {
  if (bytes_per_s > 0)
    wpl_facts_add(facts, name, "%s %s, in theory", wpl_format_rate((double)bytes_per_s).text,
                  meaning);
  else
    wpl_facts_add(facts, name, "not known");
}

GArray *wpl_device_facts(const WplDevice *device) {
  GArray *facts = wpl_facts_new();
  if (device->kind == WPL_DEVICE_CPU) {
    add_count(facts, "Cores", device->processors);
    add_bytes(facts, "Memory", device->memory_bytes);
    return facts;
  }
  wpl_facts_add(facts, "UUID", "%s", device->uuid ?: "");
  wpl_facts_add(facts, "Compute capability", "%s", device->capability ?: "");
  add_count(facts, "Multiprocessors", device->processors);
  add_bytes(facts, "Memory", device->memory_bytes);
  add_peak(facts, "Memory’s peak", device->memory_peak_bytes_per_s, "read plus written");
  add_bytes(facts, "L2 cache", device->cache_bytes);
  add_count(facts, "Copy engines", device->copy_engines);
  wpl_facts_add(facts, "Link", "%s", device->link ?: "not known");
  add_peak(facts, "Link’s peak", device->link_peak_bytes_per_s, "each way");
  wpl_facts_add(facts, "PCI address", "%s", device->pci_address ?: "");
  wpl_facts_add(facts, "NUMA node", "%s",
                device->numa_node >= 0 ? wpl_format_count(device->numa_node).text
                                       : "none given by the system");
  if (device->driver_version)
    wpl_facts_add(facts, "Driver", "%s%sfor CUDA %s", device->driver_release ?: "",
                  device->driver_release ? ", " : "", device->driver_version);
  if (device->runtime_version)
    wpl_facts_add(facts, "Runtime", "CUDA %s", device->runtime_version);
  return facts;
}
