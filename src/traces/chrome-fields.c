#include "traces/chrome-fields.h"

#include <locale.h>
#include <math.h>
#include <string.h>

#define MAX_ARGUMENTS_BYTES 4000

typedef enum {
  KEY_PHASE,
  KEY_CATEGORY,
  KEY_NAME,
  KEY_PID,
  KEY_TID,
  KEY_START,
  KEY_DURATION,
  KEY_ARGS,
  /* Within "args". */
  KEY_DEVICE,
  KEY_STREAM,
  KEY_CORRELATION,
  KEY_XLA_CORRELATION,
  KEY_BYTES,
  KEY_REGISTERS,
  KEY_SHARED,
  KEY_MEMORY,
  KEY_RANGE,
  KEY_HOST_PROCESS,
  KEY_HOST_THREAD,
  KEY_GRID,
  KEY_BLOCK,
  KEY_SKIPPED,
  KEY_KEPT, /* as text */
} Key;

typedef struct {
  const char *text;
  size_t length;
} Word;

#define WORD(text)                                                                                 \
  { text, sizeof(text) - 1 }

static const struct {
  Word word;
  Key key;
} keys[] = {
    {WORD("ph"), KEY_PHASE},
    {WORD("cat"), KEY_CATEGORY},
    {WORD("name"), KEY_NAME},
    {WORD("pid"), KEY_PID},
    {WORD("tid"), KEY_TID},
    {WORD("ts"), KEY_START},
    {WORD("dur"), KEY_DURATION},
    {WORD("args"), KEY_ARGS},
    {WORD("device"), KEY_DEVICE},
    {WORD("inDevice"), KEY_DEVICE},
    {WORD("stream"), KEY_STREAM},
    {WORD("correlation"), KEY_CORRELATION},
    {WORD("correlation_id"), KEY_XLA_CORRELATION},
    {WORD("bytes"), KEY_BYTES},
    {WORD("registers per thread"), KEY_REGISTERS},
    {WORD("shared memory"), KEY_SHARED},
    {WORD("host memory"), KEY_MEMORY},
    {WORD("range"), KEY_RANGE},
    {WORD("host process"), KEY_HOST_PROCESS},
    {WORD("host thread"), KEY_HOST_THREAD},
    {WORD("grid"), KEY_GRID},
    {WORD("block"), KEY_BLOCK},
    /* The profilers' bookkeeping, which differs for every event and tells a person nothing. */
    {WORD("External id"), KEY_SKIPPED},
    {WORD("external id"), KEY_SKIPPED},
    {WORD("Ev Idx"), KEY_SKIPPED},
    {WORD("Record function id"), KEY_SKIPPED},
    {WORD("Sequence number"), KEY_SKIPPED},
    {WORD("Fwd thread id"), KEY_SKIPPED},
    {WORD("Python id"), KEY_SKIPPED},
    {WORD("Python parent id"), KEY_SKIPPED},
    {WORD("Python module id"), KEY_SKIPPED},
    {WORD("Profiler Event Index"), KEY_SKIPPED},
    {WORD("Trace name"), KEY_SKIPPED},
    {WORD("Trace iteration"), KEY_SKIPPED},
    {WORD("cbid"), KEY_SKIPPED},
    {WORD("queued"), KEY_SKIPPED},
    {WORD("context"), KEY_SKIPPED},
    {WORD("context_id"), KEY_SKIPPED},
    {WORD("scope_range_id"), KEY_SKIPPED},
    {WORD("memory bandwidth (GB/s)"), KEY_SKIPPED}};

/* PyTorch's, old and new, and those of Warpline's own export. */
static const struct {
  Word word;
  WplChromeRole role;
  WplSpanKind kind;
} categories[] = {{WORD("cpu_op"), WPL_CHROME_RANGE},
                  {WORD("cuda_runtime"), WPL_CHROME_CALL},
                  {WORD("kernel"), WPL_CHROME_WORK, WPL_SPAN_KERNEL},
                  {WORD("gpu_memcpy"), WPL_CHROME_COPY},
                  {WORD("gpu_memset"), WPL_CHROME_MEMSET},
                  {WORD("cuda_driver"), WPL_CHROME_CALL},
                  {WORD("cuda_sync"), WPL_CHROME_IGNORED},
                  {WORD("gpu_user_annotation"), WPL_CHROME_IGNORED},
                  {WORD("overhead"), WPL_CHROME_IGNORED},
                  {WORD("Trace"), WPL_CHROME_IGNORED},
                  {WORD("Runtime"), WPL_CHROME_CALL},
                  {WORD("Kernel"), WPL_CHROME_WORK, WPL_SPAN_KERNEL},
                  {WORD("Memcpy"), WPL_CHROME_COPY},
                  {WORD("Memset"), WPL_CHROME_MEMSET},
                  {WORD("mtia_ccp_events"), WPL_CHROME_WORK, WPL_SPAN_OTHER},
                  {WORD("mtia_runtime"), WPL_CHROME_CALL},
                  {WORD("host"), WPL_CHROME_CALL},
                  {WORD("h2d"), WPL_CHROME_WORK, WPL_SPAN_H2D},
                  {WORD("d2h"), WPL_CHROME_WORK, WPL_SPAN_D2H},
                  {WORD("d2d"), WPL_CHROME_WORK, WPL_SPAN_D2D},
                  {WORD("memset"), WPL_CHROME_MEMSET},
                  {WORD("other"), WPL_CHROME_WORK, WPL_SPAN_OTHER}};

static inline uint8_t slot_of(const char *text, size_t length) {
  return (uint8_t)((uint8_t)text[0] + 8 * length + (uint8_t)text[length - 1]);
}

void wpl_chrome_fields_init(WplChromeFields *fields, WplTrace *trace) {
  *fields = (WplChromeFields){.name = g_string_new(NULL),
                              .arguments = g_string_new(NULL),
                              .owner = g_string_new(NULL),
                              .trace = trace};
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
    uint8_t slot = slot_of(keys[i].word.text, keys[i].word.length);
    while (fields->key_by_slot[slot])
      slot++;
    fields->key_by_slot[slot] = (uint8_t)(i + 1);
  }
}

void wpl_chrome_fields_clear(WplChromeFields *fields) {
  g_string_free(fields->name, TRUE);
  g_string_free(fields->arguments, TRUE);
  g_string_free(fields->owner, TRUE);
}

/* Words are a few bytes long, which two overlapping loads compare sooner than a call. */
static inline bool token_is(const WplJsonToken *token, const Word *word) {
  const size_t length = word->length;
  const char *a = token->text;
  const char *b = word->text;
  if (token->length != length)
    return false;
  if (length < 4)
    return a[0] == b[0] && a[length / 2] == b[length / 2] && a[length - 1] == b[length - 1];
  if (length <= 8)
    return memcmp(a, b, 4) == 0 && memcmp(a + length - 4, b + length - 4, 4) == 0;
  return memcmp(a, b, length) == 0;
}

static inline Key find_key(const WplChromeFields *self, const WplJsonToken *token) {
  if (token->length == 0)
    return KEY_KEPT;
  for (uint8_t slot = slot_of(token->text, token->length); self->key_by_slot[slot]; slot++)
    if (token_is(token, &keys[self->key_by_slot[slot] - 1].word))
      return keys[self->key_by_slot[slot] - 1].key;
  return KEY_KEPT;
}

G_GNUC_NO_INLINE static int64_t read_unusual_time(const WplJsonToken *token) {
  g_autofree char *text = g_strndup(token->text, token->length);
  const locale_t plain = newlocale(LC_NUMERIC_MASK, "C", (locale_t)0);
  char *end = NULL;
  const long double ns = 1000 * strtold_l(text, &end, plain);
  freelocale(plain);
  return end != text && !*end && ns >= 0 && ns < 0x1p63L - 1 ? llroundl(ns) : WPL_UNKNOWN;
}

/* Microseconds since 1970 with three decimals are too many digits for a double. */
static int64_t read_time(const WplJsonToken *token) {
  uint64_t ns = 0;
  size_t i = 0;
  for (; i < token->length && i < 16 && g_ascii_isdigit(token->text[i]); i++)
    ns = ns * 10 + 1000 * (uint64_t)(token->text[i] - '0');
  if (i > 0 && i < token->length && token->text[i] == '.') {
    static const unsigned weights[] = {100, 10, 1};
    for (size_t place = 0; ++i < token->length && g_ascii_isdigit(token->text[i]); place++)
      ns += place < 3 ? weights[place] * (unsigned)(token->text[i] - '0')
                      : place == 3 && token->text[i] >= '5';
  }
  return i == token->length && i > 0 && ns <= INT64_MAX ? (int64_t)ns : read_unusual_time(token);
}

/* Some tools put every argument in quotes. */
static int64_t read_number(const WplJsonToken *token) {
  const WplJsonToken bare = {WPL_JSON_NUMBER, token->text, token->length};
  int64_t count = WPL_UNKNOWN;
  return token->length > 0 && g_ascii_isdigit(token->text[0]) &&
                 wpl_json_token_to_count(&bare, &count)
             ? count
             : WPL_UNKNOWN;
}

/* A number, or a string that ends in one, as "stream 7" does. Any other name gets a number too. */
static int64_t read_id(const WplChromeFields *self, const WplJsonToken *token) {
  size_t first = token->length;
  if (token->event != WPL_JSON_STRING)
    return read_number(token);
  while (first > 0 && g_ascii_isdigit(token->text[first - 1]))
    first--;
  if (first == token->length)
    return wpl_trace_name(self->trace, token->text, token->length);
  if (self->key == KEY_PID && first > 3 &&
      (token->text[0] == '[' || g_ascii_strncasecmp(token->text, "rank", 4) == 0))
    g_string_append_len(g_string_truncate(self->owner, 0), token->text, (gssize)first);
  return read_number(&(WplJsonToken){WPL_JSON_NUMBER, token->text + first, token->length - first});
}

static void read_category(WplChromeEvent *now, const WplJsonToken *token) {
  for (size_t i = 0; i < G_N_ELEMENTS(categories); i++) {
    if (token_is(token, &categories[i].word)) {
      now->role = categories[i].role;
      now->event.kind = categories[i].kind;
      return;
    }
  }
}

static WplHostMemory read_memory(const WplJsonToken *token) {
  for (WplHostMemory memory = 0; wpl_host_memory_names[memory]; memory++)
    if (token_is(token,
                 &(Word){wpl_host_memory_names[memory], strlen(wpl_host_memory_names[memory])}))
      return memory;
  return WPL_HOST_MEMORY_UNKNOWN;
}

static int64_t *number_of(WplTraceEvent *event, Key key) {
  static const size_t offsets[KEY_KEPT] = {
      [KEY_DEVICE] = offsetof(WplTraceEvent, detail.device),
      [KEY_HOST_PROCESS] = offsetof(WplTraceEvent, detail.pid),
      [KEY_HOST_THREAD] = offsetof(WplTraceEvent, detail.tid),
      [KEY_STREAM] = offsetof(WplTraceEvent, stream),
      [KEY_CORRELATION] = offsetof(WplTraceEvent, correlation),
      [KEY_BYTES] = offsetof(WplTraceEvent, bytes),
      [KEY_REGISTERS] = offsetof(WplTraceEvent, detail.registers),
      [KEY_SHARED] = offsetof(WplTraceEvent, detail.shared_bytes)};
  return G_STRUCT_MEMBER_P(event, offsets[key]);
}

static void read_value(WplChromeFields *self, const WplJsonToken *token) {
  WplTraceEvent *event = &self->now.event;
  switch (self->key) {
  case KEY_PHASE:
    self->now.phase = token->length == 1 ? token->text[0] : '?';
    break;
  case KEY_CATEGORY:
    read_category(&self->now, token);
    break;
  case KEY_NAME:
    g_string_append_len(g_string_truncate(self->name, 0), token->text, (gssize)token->length);
    break;
  case KEY_PID:
  case KEY_TID:
    *(self->key == KEY_PID ? &event->detail.pid : &event->detail.tid) = read_id(self, token);
    break;
  case KEY_START:
  case KEY_DURATION:
    *(self->key == KEY_START ? &event->start_ns : &self->now.duration_ns) = read_time(token);
    break;
  case KEY_MEMORY:
    event->detail.memory = read_memory(token);
    break;
  case KEY_RANGE:
    self->now.role = self->now.role == WPL_CHROME_CALL && read_number(token) == 1 ? WPL_CHROME_RANGE
                                                                                  : self->now.role;
    break;
  case KEY_XLA_CORRELATION:
    self->now.has_xla_correlation = true;
    event->correlation = read_number(token);
    break;
  default:
    if (self->key != KEY_ARGS)
      *number_of(event, self->key) = read_number(token);
  }
}

static void keep_text(const WplChromeFields *self, const char *text, size_t length) {
  GString *kept = self->arguments;
  const size_t start = kept->len;
  g_string_append_len(kept, text,
                      (gssize)MIN(length, MAX_ARGUMENTS_BYTES - MIN(start, MAX_ARGUMENTS_BYTES)));
  for (size_t i = start; i < kept->len; i++)
    kept->str[i] = (uint8_t)kept->str[i] < ' ' ? ' ' : kept->str[i];
}

/* An object within an argument is written as a list of its keys and values. */
G_GNUC_NO_INLINE static void keep(WplChromeFields *self, const WplJsonToken *token, size_t depth) {
  static const char *const marks[] = {
      [WPL_JSON_NULL] = "null", [WPL_JSON_FALSE] = "false", [WPL_JSON_TRUE] = "true",
      [WPL_JSON_OBJECT] = "[",  [WPL_JSON_ARRAY] = "[",     [WPL_JSON_END] = "]"};
  const bool is_key = token->event == WPL_JSON_KEY;
  const bool opens = token->event == WPL_JSON_OBJECT || token->event == WPL_JSON_ARRAY;
  if (depth > 2 && self->needs_comma && token->event != WPL_JSON_END)
    keep_text(self, ", ", 2);
  if (token->text)
    keep_text(self, token->text, token->length);
  else
    keep_text(self, marks[token->event] ?: "", strlen(marks[token->event] ?: ""));
  if (is_key)
    keep_text(self, ": ", 2);
  self->needs_comma = !is_key && !opens;
  if (depth == 2 && self->needs_comma && self->arguments->len <= MAX_ARGUMENTS_BYTES)
    g_string_append_c(self->arguments, '\n');
}

static void begin_event(WplChromeFields *self) {
  self->now = (WplChromeEvent){WPL_TRACE_EVENT(WPL_SPAN_HOST), WPL_CHROME_UNLISTED, WPL_UNKNOWN};
  self->key = KEY_SKIPPED;
  self->is_in_args = false;
  self->name->str[self->name->len = 0] = '\0';
  self->arguments->str[self->arguments->len = 0] = '\0';
  self->owner->len = 0;
}

static inline void take_key(WplChromeFields *self, const WplJsonToken *token, size_t depth) {
  const Key key = find_key(self, token);
  self->axis = 0;
  if (depth == 1) {
    self->key = key <= KEY_ARGS ? key : KEY_SKIPPED;
    self->is_in_args = key == KEY_ARGS;
  } else {
    /* A counter's series may have any name. */
    self->key = key <= KEY_ARGS || self->now.phase == 'C' ? KEY_KEPT : key;
  }
}

bool wpl_chrome_fields_add(WplChromeFields *self, const WplJsonToken *token, size_t depth) {
  if (token->event == WPL_JSON_KEY && (depth == 1 || (depth == 2 && self->is_in_args))) {
    take_key(self, token, depth);
    if (self->key != KEY_KEPT)
      return false;
  }
  if (depth == 0) {
    if (token->event != WPL_JSON_END)
      begin_event(self);
    return token->event == WPL_JSON_END;
  }
  if (self->key < KEY_GRID) {
    if (token->text && depth == 1U + (self->key > KEY_ARGS))
      read_value(self, token);
  } else if (self->key == KEY_KEPT && depth >= 2) {
    keep(self, token, depth);
  } else if (self->key < KEY_SKIPPED && token->text && depth == 3 && self->axis < 3) {
    WplSpanDetail *detail = &self->now.event.detail;
    const int64_t size = read_number(token);
    (self->key == KEY_GRID ? detail->grid : detail->block)[self->axis++] =
        (uint32_t)CLAMP(size, 0, UINT32_MAX);
  }
  return false;
}

const char *wpl_chrome_fields_argument(const WplChromeFields *fields, const char *key) {
  const size_t length = strlen(key);
  for (const char *line = fields->arguments->str; line; line = strchr(line, '\n')) {
    line += *line == '\n';
    if (strncmp(line, key, length) == 0 && line[length] == ':' && line[length + 1] == ' ')
      return line + length + 2;
  }
  return NULL;
}
