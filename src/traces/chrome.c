#include "traces/chrome.h"

#include "formats/json-tree.h"
#include "traces/chrome-event.h"

#include <string.h>

/* Longer than `\": -Infinity`, so that one is never split between two pieces. */
#define HELD_BYTES 16
#define BLOCK_BYTES 64

typedef enum {
  PART_OTHER,
  PART_EVENTS,
  PART_DEVICES,
} Part;

struct WplChromeReader {
  WplTrace *trace;
  WplChromeEvents *events;
  WplJsonParser *parser;
  WplJsonBuilder devices;
  GString *text; /* what has not been parsed yet */
  size_t depth;
  size_t event_depth; /* of the events' braces: 1 in a bare array, and else 2 */
  Part part;
  bool has_events_key;
};

static bool is_key(const WplJsonToken *token, const char *key) {
  return token->length == strlen(key) && memcmp(token->text, key, token->length) == 0;
}

G_GNUC_NO_INLINE static bool on_outer_token(WplChromeReader *self, const WplJsonToken *token,
                                            size_t depth, GError **error) {
  if (depth == 0 && token->event != WPL_JSON_END) {
    self->event_depth = token->event == WPL_JSON_ARRAY ? 1 : 2;
    self->part = token->event == WPL_JSON_ARRAY ? PART_EVENTS : PART_OTHER;
  } else if (depth == 1 && token->event == WPL_JSON_KEY) {
    const bool is_devices = !self->devices.root && (is_key(token, "deviceProperties") ||
                                                    is_key(token, "computeProperties"));
    self->part = is_key(token, "traceEvents") ? PART_EVENTS
                 : is_devices                 ? PART_DEVICES
                                              : PART_OTHER;
    self->has_events_key |= self->part == PART_EVENTS;
  } else if (depth > 0 && self->part == PART_DEVICES) {
    return wpl_json_builder_add(&self->devices, token, error);
  }
  return true;
}

static bool on_token(void *data, const WplJsonToken *token, GError **error) {
  WplChromeReader *self = data;
  self->depth -= token->event == WPL_JSON_END;
  const size_t depth = self->depth;
  self->depth += token->event == WPL_JSON_OBJECT || token->event == WPL_JSON_ARRAY;
  if (self->part == PART_EVENTS && depth >= self->event_depth)
    return wpl_chrome_events_add(self->events, token, depth - self->event_depth, error);
  return on_outer_token(self, token, depth, error);
}

WplChromeReader *wpl_chrome_reader_new(const WplLimits *limits) {
  WplChromeReader *self = g_new0(WplChromeReader, 1);
  self->trace = wpl_trace_new(limits);
  self->events = wpl_chrome_events_new(self->trace);
  self->parser = wpl_json_parser_new(on_token, self);
  self->text = g_string_new(NULL);
  return self;
}

void wpl_chrome_reader_free(WplChromeReader *self) {
  wpl_json_parser_free(self->parser);
  wpl_json_builder_clear(&self->devices);
  wpl_chrome_events_free(self->events);
  wpl_trace_free(self->trace);
  g_string_free(self->text, TRUE);
  g_free(self);
}

/* Whether `at` begins the value of a member: it follows a real quote and a colon. */
static bool begins_value(const char *text, const char *at) {
  at -= at > text && at[-1] == '-';
  while (at > text && at[-1] == ' ')
    at--;
  return at - text >= 2 && at[-1] == ':' && at[-2] == '"' && (at - text == 2 || at[-3] != '\\');
}

/* PyTorch writes inf and nan bare, which is not JSON. Each becomes an empty string. */
static void mend_number(const char *text, char *at) {
  static const char *const words[] = {"inf", "nan", "NaN", "Infinity"};
  for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
    const size_t length = strlen(words[i]);
    if (*at != *words[i] || strncmp(at, words[i], length) != 0 || !at[length] ||
        !strchr(",} \r\n", at[length]) || !begins_value(text, at))
      continue;
    memset(at - (at[-1] == '-'), ' ', length + (at[-1] == '-'));
    at[0] = at[1] = '"';
  }
}

/* It has no branch, so that the compiler makes it a few vector instructions. */
static bool may_begin_such_a_word(const char *block) {
  uint8_t found = 0;
  for (size_t i = 0; i < BLOCK_BYTES; i++)
    found |= ((block[i + 1] == 'n') & (block[i + 2] == 'f')) |
             ((block[i + 1] == 'a') & ((block[i + 2] == 'n') | (block[i + 2] == 'N')));
  return found;
}

static void mend_numbers(GString *text) {
  for (size_t start = 0; start < text->len; start += BLOCK_BYTES) {
    if (start + BLOCK_BYTES + 2 <= text->len && !may_begin_such_a_word(text->str + start))
      continue;
    for (size_t i = start; i < MIN(start + BLOCK_BYTES, text->len); i++)
      mend_number(text->str, text->str + i);
  }
}

/* A bare array may lack its closing bracket, and may have a comma before it. */
static bool finish_text(WplChromeReader *self, GError **error) {
  GString *text = self->text;
  g_string_truncate(text, strlen(g_strchomp(text->str)));
  if (self->event_depth == 1 && g_str_has_suffix(text->str, "]"))
    g_string_truncate(text, text->len - 1);
  if (!wpl_json_parser_feed(self->parser, text->str, text->len, error))
    return false;
  return (self->event_depth == 1 && self->depth == 1) ||
         wpl_json_parser_finish(self->parser, error);
}

bool wpl_chrome_reader_feed(WplChromeReader *self, const char *bytes, size_t length,
                            GError **error) {
  if (length == 0)
    return finish_text(self, error);
  g_string_append_len(self->text, bytes, (gssize)length);
  mend_numbers(self->text);
  const size_t n_ready = self->text->len - MIN(self->text->len, HELD_BYTES);
  const bool ok = wpl_json_parser_feed(self->parser, self->text->str, n_ready, error);
  g_string_erase(self->text, 0, (gssize)n_ready);
  return ok;
}

bool wpl_chrome_reader_is_sure(const WplChromeReader *self) {
  return self->has_events_key || wpl_chrome_events_count(self->events) > 0;
}

/* The one that did the first work. */
static void name_device(WplRun *run, const WplJson *devices) {
  size_t first = 0;
  while (first < run->spans.count && run->spans.items[first].kind == WPL_SPAN_HOST)
    first++;
  for (size_t i = 0; first < run->spans.count && i < wpl_json_length(devices); i++) {
    int64_t id = WPL_UNKNOWN;
    wpl_json_to_count(wpl_json_member(wpl_json_item(devices, i), "id"), &id);
    if (!run->device.name &&
        id == MAX(wpl_spans_detail(&run->spans, &run->spans.items[first])->device, 0))
      run->device.name = g_strdup(wpl_json_string(wpl_json_item(devices, i), "name"));
  }
  if (run->device.name)
    run->device.kind = strstr(run->device.name, "AMD") ? WPL_DEVICE_OTHER : WPL_DEVICE_CUDA;
}

WplRun *wpl_chrome_reader_finish(WplChromeReader *self, const GError *trouble, GError **error) {
  if (trouble && !g_error_matches(trouble, WPL_ERROR, WPL_CAUSE_BAD_FILE)) {
    g_propagate_error(error, g_error_copy(trouble));
    return NULL;
  }
  if (trouble)
    wpl_trace_mark_incomplete(self->trace, trouble->message);
  name_device(wpl_trace_run(self->trace), self->devices.root);
  return wpl_trace_finish(self->trace, error);
}
