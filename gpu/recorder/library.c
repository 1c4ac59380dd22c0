#include "gpu/recorder/library.h"

#include "config.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

/* The records that are read begin alike in all of these. */
static const char *const versions[] = {"libcupti.so.13", "libcupti.so.12", "libcupti.so.11.8"};

#define N_VERSIONS (sizeof versions / sizeof *versions)

static void *open_in_toolkit(const char *name) {
  char path[PATH_MAX];
  void *handle = NULL;
  for (const char *folder = WPL_TOOLKIT_LIBRARY_PATH; *folder && !handle;) {
    const size_t length = strcspn(folder, ":");
    snprintf(path, sizeof path, "%.*s/%s", (int)length, folder, name);
    handle = dlopen(path, RTLD_NOW);
    folder += length + (folder[length] == ':');
  }
  return handle;
}

/* The program's own comes first: it suits its runtime, and works with this driver. */
static void *open_cupti(void) {
  void *handle = NULL;
  for (size_t i = 0; i < N_VERSIONS && !handle; i++)
    handle = dlopen(versions[i], RTLD_NOW | RTLD_NOLOAD);
  for (size_t i = 0; i < N_VERSIONS && !handle; i++)
    handle = dlopen(versions[i], RTLD_NOW) ?: open_in_toolkit(versions[i]);
  return handle;
}

#define FIND(function)                                                                             \
  cupti->function = (__typeof__(function) *)dlsym(handle, #function);                              \
  has_all &= cupti->function != NULL;

bool wpl_cupti_find(WplCupti *cupti) {
  void *handle = open_cupti();
  bool has_all = true;
  if (!handle)
    return false;
  WPL_CUPTI_FUNCTIONS(FIND)
  return has_all;
}
