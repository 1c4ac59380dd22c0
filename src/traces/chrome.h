/* Reads a Chrome or PyTorch trace from text that arrives in pieces. */
#pragma once

#include "traces/trace.h"

typedef struct WplChromeReader WplChromeReader;

WplChromeReader *wpl_chrome_reader_new(const WplLimits *limits);
void wpl_chrome_reader_free(WplChromeReader *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WplChromeReader, wpl_chrome_reader_free)

/* A length of 0 is the end. It fails with a clause that gives the cause. */
bool wpl_chrome_reader_feed(WplChromeReader *reader, const char *bytes, size_t length,
                            GError **error);

/* Whether the text so far has shown itself to be such a trace. */
bool wpl_chrome_reader_is_sure(const WplChromeReader *reader);

/* The run as far as it goes. `trouble` is why the text ended early, or NULL. */
WplRun *wpl_chrome_reader_finish(WplChromeReader *self, const GError *trouble, GError **error);
