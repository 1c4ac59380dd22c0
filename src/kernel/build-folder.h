/* A temporary folder for one use of clang, or for all that one worker makes. */
#pragma once

#include "base/base.h"

typedef char WplBuildFolder;

WplBuildFolder *wpl_build_folder_new(GError **error);

/* With all that is in it. */
void wpl_build_folder_remove(WplBuildFolder *folder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WplBuildFolder, wpl_build_folder_remove)
