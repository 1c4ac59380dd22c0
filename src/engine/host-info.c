#include "engine/host-info.h"

#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* Left for the desktop, the driver and the page tables. */
#define MIN_RESERVE_BYTES (128 * WPL_MIB)
#define RESERVE_FRACTION 16

typedef struct {
  const char *mount;
  const char *limits[2];
  const char *usage;
  const char *reclaimable; /* a key of memory.stat */
} CgroupLayout;

static const CgroupLayout cgroup_v2 = {
    "sys/fs/cgroup", {"memory.max", "memory.high"}, "memory.current", "inactive_file "};
static const CgroupLayout cgroup_v1 = {"sys/fs/cgroup/memory",
                                       {"memory.limit_in_bytes"},
                                       "memory.usage_in_bytes",
                                       "total_inactive_file "};

static GStrv read_lines(const char *folder, const char *name) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  g_autofree char *text = NULL;
  return g_strsplit(g_file_get_contents(path, &text, NULL, NULL) ? text : "", "\n", -1);
}

/* What follows `key` on the first line that starts with it, or NULL. */
static char *read_value(const char *folder, const char *name, const char *key) {
  g_auto(GStrv) lines = read_lines(folder, name);
  for (GStrv line = lines; *line; line++) {
    if (g_str_has_prefix(*line, key)) {
      const char *value = *line + strlen(key);
      return g_strdup(value + strspn(value, " \t:"));
    }
  }
  return NULL;
}

static int64_t read_bytes(const char *folder, const char *name, const char *key) {
  g_autofree char *value = read_value(folder, name, key);
  if (!value || !g_ascii_isdigit(*value))
    return WPL_UNKNOWN;
  return g_ascii_strtoll(value, NULL, 10) * (g_str_has_suffix(value, "kB") ? WPL_KIB : 1);
}

/* The least room under any limit from `group` up to the root. */
static int64_t cgroup_room(const char *root, const CgroupLayout *layout, char *group) {
  int64_t room = INT64_MAX;
  for (char *cut = group + strlen(group); cut; cut = strrchr(group, '/')) {
    *cut = '\0';
    g_autofree char *folder = g_build_filename(root, layout->mount, group, NULL);
    const int64_t usage = read_bytes(folder, layout->usage, "");
    const int64_t reclaimable = read_bytes(folder, "memory.stat", layout->reclaimable);
    const int64_t held = MAX(0, usage - MAX(0, reclaimable));
    for (size_t i = 0; i < G_N_ELEMENTS(layout->limits) && layout->limits[i]; i++) {
      const int64_t limit = read_bytes(folder, layout->limits[i], "");
      if (limit >= 0)
        room = MIN(room, limit - held);
    }
  }
  return room;
}

static int64_t cgroups_room(const char *root) {
  g_auto(GStrv) lines = read_lines(root, "proc/self/cgroup");
  int64_t room = INT64_MAX;
  for (GStrv line = lines; *line; line++) {
    g_auto(GStrv) fields = g_strsplit(*line, ":", 3);
    if (g_strv_length(fields) != 3 || (*fields[1] && !strstr(fields[1], "memory")))
      continue;
    const int64_t here = cgroup_room(root, *fields[1] ? &cgroup_v1 : &cgroup_v2, fields[2]);
    room = MIN(room, here);
  }
  return room;
}

/* The room under `ulimit -v`. */
static int64_t address_space_room(const char *root) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur > INT64_MAX)
    return INT64_MAX;
  const int64_t used = read_bytes(root, "proc/self/status", "VmSize");
  return (int64_t)limit.rlim_cur - MAX(0, used);
}

int64_t wpl_host_free_bytes(const char *root) {
  const int64_t limits[] = {cgroups_room(root), address_space_room(root)};
  int64_t room = read_bytes(root, "proc/meminfo", "MemAvailable");
  if (room < 0)
    room = (int64_t)sysconf(_SC_AVPHYS_PAGES) * sysconf(_SC_PAGESIZE);
  for (size_t i = 0; i < G_N_ELEMENTS(limits); i++)
    room = MIN(room, limits[i]);
  return MAX(0, room - MAX(MIN_RESERVE_BYTES, room / RESERVE_FRACTION));
}

int64_t wpl_host_total_bytes(const char *root) {
  return read_bytes(root, "proc/meminfo", "MemTotal");
}

char *wpl_host_cpu_name(const char *root) {
  char *name = read_value(root, "proc/cpuinfo", "model name");
  return name ? g_strstrip(name) : NULL;
}
