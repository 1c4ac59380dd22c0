#include "engine/affinity.h"

#include <inttypes.h>

/* Reads a list such as "0-15,32-47". */
static void parse_cores(const char *text, cpu_set_t *cores) {
  CPU_ZERO(cores);
  while (g_ascii_isdigit(*text)) {
    char *end = NULL;
    const uint64_t first = g_ascii_strtoull(text, &end, 10);
    const uint64_t last = *end == '-' ? g_ascii_strtoull(end + 1, &end, 10) : first;
    for (uint64_t core = first; core <= last && core < CPU_SETSIZE; core++)
      CPU_SET(core, cores);
    text = end + (*end == ',');
  }
}

bool wpl_affinity_enter(WplAffinity *affinity, const char *root, int64_t numa_node) {
  g_autofree char *path =
      g_strdup_printf("%s/sys/devices/system/node/node%" PRId64 "/cpulist", root, numa_node);
  g_autofree char *text = NULL;
  cpu_set_t near;
  affinity->is_changed = false;
  if (numa_node < 0 || !g_file_get_contents(path, &text, NULL, NULL) ||
      sched_getaffinity(0, sizeof affinity->before, &affinity->before) != 0)
    return true;
  parse_cores(text, &near);
  if (CPU_COUNT(&near) == 0)
    return true;

  /* Linux gives a thread its memory from the node that it runs on. */
  CPU_AND(&near, &near, &affinity->before);
  affinity->is_changed = CPU_COUNT(&near) > 0 && sched_setaffinity(0, sizeof near, &near) == 0;
  return affinity->is_changed;
}

void wpl_affinity_leave(WplAffinity *affinity) {
  if (affinity->is_changed && sched_setaffinity(0, sizeof affinity->before, &affinity->before) != 0)
    g_debug("The cores that were given up cannot be had back");
  affinity->is_changed = false;
}
