/* Reads the run format from text that arrives in pieces. */
#pragma once

#include "formats/json-tree.h"
#include "formats/run-format.h"
#include "model/run.h"

typedef struct WplRunReader WplRunReader;

WplRunReader *wpl_run_reader_new(const WplLimits *limits);
void wpl_run_reader_free(WplRunReader *reader);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WplRunReader, wpl_run_reader_free)

/* These fail with a clause that gives the cause, such as "it is cut off after 80 bytes". */
bool wpl_run_reader_feed(WplRunReader *reader, const char *bytes, size_t length, GError **error);
bool wpl_run_reader_finish(WplRunReader *reader, GError **error);

/* Whether the text so far says that it is in the run format. */
bool wpl_run_reader_is_sure(const WplRunReader *reader);

/* Once finished: the whole JSON value, less its runs. The worker's other messages are read so. */
const WplJson *wpl_run_reader_root(const WplRunReader *reader);

/* Once finished: the finished runs, or NULL if the JSON was not in the run format. */
GPtrArray *wpl_run_reader_take_runs(WplRunReader *reader, GError **error);
