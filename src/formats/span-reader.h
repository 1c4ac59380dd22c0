/* Reads the tokens of a "spans" array straight into spans, with no tree between. */
#pragma once

#include "formats/json.h"
#include "model/spans.h"

typedef struct WplSpanReader WplSpanReader;

/* One reader serves all the runs of a file, and counts their spans together. */
WplSpanReader *wpl_span_reader_new(int64_t max_spans);
void wpl_span_reader_free(WplSpanReader *reader);

/* The array has just opened. What follows is appended to `spans`. */
void wpl_span_reader_begin(WplSpanReader *reader, WplSpans *spans);

/* Takes any token inside the array. `depth` is 0 for the tokens that open and close a span, and
 * 1 for its members. Fails with WPL_CAUSE_BAD_FILE and a clause that names the span. */
bool wpl_span_reader_add(WplSpanReader *reader, const WplJsonToken *token, size_t depth,
                         GError **error);
