#include "kernel/build-folder.h"

#include <ftw.h>
#include <stdio.h>

#define MAX_OPEN_FOLDERS 8

WplBuildFolder *wpl_build_folder_new(GError **error) {
  return g_dir_make_tmp("warpline-kernel-XXXXXX", error);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
  remove(path);
  return 0;
}

void wpl_build_folder_remove(WplBuildFolder *folder) {
  nftw(folder, remove_entry, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
  g_free(folder);
}
