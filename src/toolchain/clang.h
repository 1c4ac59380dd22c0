/* From CUDA C++ to PTX and to host objects, with clang and Warpline's own CUDA headers. */
#pragma once

#include "base/base.h"

#include <gio/gio.h>

typedef struct WplClang WplClang;

/* Its path, which the caller frees. Without clang it fails with WPL_CAUSE_UNSUPPORTED and says what
 * to install. */
char *wpl_clang_find(GError **error);

/* Finds clang, and writes the headers into `folder`, which is the caller's and holds all that is
 * made. */
WplClang *wpl_clang_new(const char *folder, GError **error);
void wpl_clang_free(WplClang *clang);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WplClang, wpl_clang_free)

typedef struct {
  const char *path;
  const char *const *flags; /* -D and -I; may be NULL */
  bool has_checks;
  bool wants_host_object;
} WplClangJob;

typedef struct {
  char *counted;       /* PTX; NULL if it did not compile */
  char *checked;       /* NULL too without checks */
  char *object;        /* the path of the host's object, if that was wanted */
  char *messages;      /* the compiler's, each once, as "FILE:LINE:COLUMN: error: ..." */
  bool is_unsupported; /* it failed by needing what the simulator lacks, as the messages say */
} WplClangResult;

void wpl_clang_result_clear(WplClangResult *result);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WplClangResult, wpl_clang_result_clear)

/* Runs the builds side by side. It fails only if clang could not be run or was cancelled.
 *
 * A host object hands __cudaRegisterFatBinary a wrapper whose data is a text: the path of the
 * counted PTX, a line feed, the path of the checked PTX or nothing, and a line feed. */
bool wpl_clang_compile(WplClang *clang, const WplClangJob *job, WplClangResult *result,
                       GCancellable *cancellable, GError **error);

/* It reads the headers, and then a text from its stdin. Its stdout has the syntax tree of the
 * declaration called `name`, as JSON, whatever errors the text has. */
GSubprocess *wpl_clang_start_dump(WplClang *clang, const char *name, GError **error);

/* Links objects and libraries, given by path, into `program`. False with no error if that did not
 * work, and `messages` then says why; the caller frees it. */
bool wpl_clang_link(WplClang *clang, const char *const *inputs, const char *program,
                    char **messages, GCancellable *cancellable, GError **error);

/* For WplSimHost.read_source: NULL for Warpline's headers and the system's. */
char *wpl_read_own_source(void *unused, const char *path);
