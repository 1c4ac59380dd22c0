/* Has clang parse a person's text, and gives its syntax tree as the lines that syntax.h reads. */
#pragma once

#include "kernel/source.h"

#include <gio/gio.h>

/* The text is parsed inside this namespace, so that clang can leave the headers out of its dump. */
#define WPL_TEXT_NAMESPACE "wpl_text"

/* What has errors is there as far as clang could make it out. Without clang it fails with
 * WPL_CAUSE_UNSUPPORTED. The caller frees the lines. */
char *wpl_syntax_dump(const WplSource *source, GCancellable *cancellable, GError **error);

/* Nearly all of clang's time goes to starting and to the headers. This has one do that for the next
 * dump, while nobody waits. Only one thread may call it. */
void wpl_syntax_dump_get_ready(void);

/* Ends that clang, if no dump has used it. */
void wpl_syntax_dump_stand_down(void);
