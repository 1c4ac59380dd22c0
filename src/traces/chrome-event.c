#include "traces/chrome-event.h"

#include <locale.h>
#include <math.h>
#include <string.h>

/* Begun events that are waiting for their ends. */
#define MAX_OPEN 4096

#define N_SLOTS 256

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
  KEY_BYTES,
  KEY_REGISTERS,
  KEY_SHARED,
  KEY_MEMORY,
  KEY_RANGE,
  KEY_GRID,
  KEY_BLOCK,
  KEY_OTHER,
} Key;

typedef enum {
  ROLE_RANGE,
  ROLE_CALL,
  ROLE_WORK, /* of the category's kind */
  ROLE_COPY,
  ROLE_MEMSET,
  ROLE_NONE, /* the profiler's own, or an echo of the host's on the GPU's rows */
} Role;

typedef struct {
  const char *text;
  size_t length;
} Word;

#define WORD(text)                                                                                 \
  { text, sizeof(text) - 1 }

static const Word keys[KEY_OTHER] = {WORD("ph"),
                                     WORD("cat"),
                                     WORD("name"),
                                     WORD("pid"),
                                     WORD("tid"),
                                     WORD("ts"),
                                     WORD("dur"),
                                     WORD("args"),
                                     WORD("device"),
                                     WORD("stream"),
                                     WORD("correlation"),
                                     WORD("bytes"),
                                     WORD("registers per thread"),
                                     WORD("shared memory"),
                                     WORD("host memory"),
                                     WORD("range"),
                                     WORD("grid"),
                                     WORD("block")};

/* PyTorch's, old and new, and those of Warpline's own export. Any other is a range of the host's.
 */
static const struct {
  Word word;
  Role role;
  WplSpanKind kind;
} categories[] = {{WORD("cpu_op"), ROLE_RANGE},
                  {WORD("cuda_runtime"), ROLE_CALL},
                  {WORD("kernel"), ROLE_WORK, WPL_SPAN_KERNEL},
                  {WORD("gpu_memcpy"), ROLE_COPY},
                  {WORD("gpu_memset"), ROLE_MEMSET},
                  {WORD("cuda_driver"), ROLE_CALL},
                  {WORD("cuda_sync"), ROLE_NONE},
                  {WORD("gpu_user_annotation"), ROLE_NONE},
                  {WORD("overhead"), ROLE_NONE},
                  {WORD("Trace"), ROLE_NONE},
                  {WORD("Runtime"), ROLE_CALL},
                  {WORD("Kernel"), ROLE_WORK, WPL_SPAN_KERNEL},
                  {WORD("Memcpy"), ROLE_COPY},
                  {WORD("Memset"), ROLE_MEMSET},
                  {WORD("host"), ROLE_CALL},
                  {WORD("h2d"), ROLE_WORK, WPL_SPAN_H2D},
                  {WORD("d2h"), ROLE_WORK, WPL_SPAN_D2H},
                  {WORD("d2d"), ROLE_WORK, WPL_SPAN_D2D},
                  {WORD("memset"), ROLE_MEMSET},
                  {WORD("other"), ROLE_WORK, WPL_SPAN_OTHER}};

typedef struct {
  WplTraceEvent event;
  Role role;
  int64_t duration_ns;
  char phase;
} Pending;

struct WplChromeEvents {
  WplTrace *trace;
  Pending now;
  Key key;
  bool is_in_args;
  size_t axis;
  size_t count;
  GString *name; /* interned only if the event is kept */
  GArray *open;  /* of Pending */
  uint8_t key_by_slot[N_SLOTS];
};

/* No two of the keys have the same. */
static inline size_t slot_of(const char *text, size_t length) {
  return ((uint8_t)text[0] + 8 * length + (uint8_t)text[length - 1]) % N_SLOTS;
}

WplChromeEvents *wpl_chrome_events_new(WplTrace *trace) {
  WplChromeEvents *self = g_new0(WplChromeEvents, 1);
  self->trace = trace;
  self->name = g_string_new(NULL);
  self->open = g_array_new(FALSE, FALSE, sizeof(Pending));
  memset(self->key_by_slot, KEY_OTHER, sizeof self->key_by_slot);
  for (Key key = 0; key < KEY_OTHER; key++) {
    uint8_t *slot = &self->key_by_slot[slot_of(keys[key].text, keys[key].length)];
    g_assert(*slot == KEY_OTHER);
    *slot = (uint8_t)key;
  }
  return self;
}

void wpl_chrome_events_free(WplChromeEvents *self) {
  g_string_free(self->name, TRUE);
  g_array_unref(self->open);
  g_free(self);
}

size_t wpl_chrome_events_count(const WplChromeEvents *self) {
  return self->count;
}

void wpl_chrome_events_finish(WplChromeEvents *self) {
  wpl_trace_leave_out(self->trace, self->open->len);
}

static inline bool token_is(const WplJsonToken *token, const Word *word) {
  return token->length == word->length && token->text[0] == word->text[0] &&
         memcmp(token->text, word->text, word->length) == 0;
}

static inline Key find_key(const WplChromeEvents *self, const WplJsonToken *token, Key first,
                           Key end) {
  const Key key =
      token->length > 0 ? self->key_by_slot[slot_of(token->text, token->length)] : KEY_OTHER;
  return key >= first && key < end && token_is(token, &keys[key]) ? key : KEY_OTHER;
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
static int64_t read_id(WplChromeEvents *self, const WplJsonToken *token) {
  size_t first = token->length;
  if (token->event != WPL_JSON_STRING)
    return read_number(token);
  while (first > 0 && g_ascii_isdigit(token->text[first - 1]))
    first--;
  return first < token->length ? read_number(&(WplJsonToken){WPL_JSON_NUMBER, token->text + first,
                                                             token->length - first})
                               : wpl_trace_name(self->trace, token->text, token->length);
}

static void read_category(Pending *now, const WplJsonToken *token) {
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
  static const size_t offsets[KEY_OTHER] = {
      [KEY_DEVICE] = offsetof(WplTraceEvent, detail.device),
      [KEY_STREAM] = offsetof(WplTraceEvent, stream),
      [KEY_CORRELATION] = offsetof(WplTraceEvent, correlation),
      [KEY_BYTES] = offsetof(WplTraceEvent, bytes),
      [KEY_REGISTERS] = offsetof(WplTraceEvent, detail.registers),
      [KEY_SHARED] = offsetof(WplTraceEvent, detail.shared_bytes)};
  return G_STRUCT_MEMBER_P(event, offsets[key]);
}

static void read_value(WplChromeEvents *self, const WplJsonToken *token) {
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
    self->now.role =
        self->now.role == ROLE_CALL && read_number(token) == 1 ? ROLE_RANGE : self->now.role;
    break;
  default:
    if (self->key != KEY_ARGS)
      *number_of(event, self->key) = read_number(token);
  }
}

/* "Memcpy HtoD (Pageable -> Device)". ROCm's older names spell the direction out. */
static void describe_copy(WplChromeEvents *self, WplTraceEvent *event) {
  static const char *const words[][2] = {{"HtoD", "HostToDevice"},
                                         {"DtoH", "DeviceToHost"},
                                         {"HtoA"},
                                         {"AtoH"},
                                         {"AtoA"},
                                         {"AtoD"},
                                         {"DtoA"},
                                         {"DtoD", "DeviceToDevice"},
                                         {"HtoH"},
                                         {"PtoP"}};
  const char *name = wpl_spans_name(&wpl_trace_run(self->trace)->spans, event->name);
  const WplHostMemory memory = strstr(name, "Pageable")  ? WPL_HOST_MEMORY_PAGEABLE
                               : strstr(name, "Pinned")  ? WPL_HOST_MEMORY_PINNED
                               : strstr(name, "Managed") ? WPL_HOST_MEMORY_MANAGED
                                                         : WPL_HOST_MEMORY_UNKNOWN;
  size_t i = 0;
  while (i < G_N_ELEMENTS(words) && !strstr(name, words[i][0]) &&
         !(words[i][1] && strstr(name, words[i][1])))
    i++;
  wpl_trace_describe_copy(self->trace, event, i < G_N_ELEMENTS(words) ? (int64_t)i + 1 : 0, memory,
                          memory);
}

static bool add(WplChromeEvents *self, Pending *pending, GError **error) {
  WplTraceEvent *event = &pending->event;
  WplSpanDetail *detail = &event->detail;
  if (pending->role <= ROLE_CALL) {
    const WplTraceEvent all = *event;
    *event = WPL_TRACE_EVENT(WPL_SPAN_HOST);
    event->name = all.name;
    event->start_ns = all.start_ns;
    event->end_ns = all.end_ns;
    event->correlation = pending->role == ROLE_CALL ? all.correlation : WPL_UNKNOWN;
    detail->pid = MAX(all.detail.pid, 0);
    detail->tid = MAX(all.detail.tid, 0);
    detail->is_range = pending->role == ROLE_RANGE;
    return wpl_trace_add(self->trace, event, error);
  }
  event->stream = event->stream >= 0 ? event->stream : detail->tid;
  detail->pid = detail->tid = WPL_UNKNOWN;
  if (pending->role == ROLE_COPY)
    describe_copy(self, event);
  else if (pending->role == ROLE_MEMSET)
    wpl_trace_describe_memset(self->trace, event);
  return wpl_trace_add(self->trace, event, error);
}

/* An end belongs to the latest beginning on its thread. */
static bool close_open(WplChromeEvents *self, GError **error) {
  const WplTraceEvent *end = &self->now.event;
  for (guint i = self->open->len; i > 0; i--) {
    Pending begun = g_array_index(self->open, Pending, i - 1);
    if (begun.event.detail.pid == end->detail.pid && begun.event.detail.tid == end->detail.tid) {
      g_array_remove_index(self->open, i - 1);
      begun.event.end_ns = end->start_ns;
      return begun.role == ROLE_NONE || add(self, &begun, error);
    }
  }
  return true;
}

static bool end_event(WplChromeEvents *self, GError **error) {
  Pending *now = &self->now;
  self->count += now->phase != '\0';
  if (now->phase == 'E')
    return close_open(self, error);
  if (now->phase != 'B' && (now->phase != 'X' || now->role == ROLE_NONE))
    return true;
  now->event.name = wpl_trace_name(self->trace, self->name->str, self->name->len);
  if (now->phase == 'B' && self->open->len == MAX_OPEN) {
    g_array_remove_range(self->open, 0, MAX_OPEN / 2);
    wpl_trace_leave_out(self->trace, MAX_OPEN / 2);
  }
  if (now->phase == 'B') {
    g_array_append_val(self->open, *now);
    return true;
  }
  if (now->duration_ns < 0 ||
      __builtin_add_overflow(now->event.start_ns, now->duration_ns, &now->event.end_ns))
    now->event.end_ns = WPL_UNKNOWN;
  return add(self, now, error);
}

bool wpl_chrome_events_add(WplChromeEvents *self, const WplJsonToken *token, size_t depth,
                           GError **error) {
  if (token->event == WPL_JSON_KEY) {
    if (depth == 1) {
      self->key = find_key(self, token, 0, KEY_DEVICE);
      self->is_in_args = self->key == KEY_ARGS;
    } else {
      self->key =
          depth == 2 && self->is_in_args ? find_key(self, token, KEY_DEVICE, KEY_OTHER) : KEY_OTHER;
      self->axis = 0;
    }
  } else if (depth == 0 && token->event == WPL_JSON_END) {
    return end_event(self, error);
  } else if (depth == 0) {
    self->now = (Pending){WPL_TRACE_EVENT(WPL_SPAN_HOST), ROLE_RANGE, WPL_UNKNOWN};
    self->key = KEY_OTHER;
    g_string_truncate(self->name, 0);
  } else if (self->key == KEY_OTHER || !token->text) {
    return true;
  } else if (self->key < KEY_GRID && depth == 1U + (self->key > KEY_ARGS)) {
    read_value(self, token);
  } else if (self->key >= KEY_GRID && depth == 3 && self->axis < 3) {
    WplSpanDetail *detail = &self->now.event.detail;
    (self->key == KEY_GRID ? detail->grid : detail->block)[self->axis++] =
        (uint32_t)CLAMP(read_number(token), 0, UINT32_MAX);
  }
  return true;
}
