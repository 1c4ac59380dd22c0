#include "traces/trace.h"

#include "base/i18n.h"
#include "base/units.h"

#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define N_RECENT 1024
#define MAX_NAME_BYTES 4096

#define MAX_GPUS 4096
#define MAX_LANE_NAMES 20000
#define MAX_LANE_NAME_BYTES 100

#define HOUR_NS (3600 * WPL_NS_PER_S)

/* Each back reference can double a demangled name. */
#define MAX_STRANGE_REFERENCES 32

typedef struct {
  const char *text;
  size_t length;
  uint32_t id;
} RecentName;

typedef struct {
  int64_t rank;
  int64_t own_number;
  int64_t number;
} Gpu;

/* What a range's whole name comes apart into. */
typedef struct {
  uint32_t name; /* 0 until it is known */
  uint32_t arguments;
} RangeName;

struct WplTrace {
  WplRun *run;
  int64_t max_spans;
  int64_t n_left_out;
  int64_t duration_sum_ns; /* kept only to be sure that later sums cannot overflow */
  int64_t bytes_sum;
  int64_t first_process;
  GByteArray *waits;   /* by name: 0 until it is known, then 1, or 2 for a call that waits */
  GArray *range_names; /* of RangeName, by the whole name */
  GHashTable *kernel_names;
  GArray *gpus;
  size_t last_gpu;
  uint32_t recent_details[N_RECENT]; /* by the name that last had each */
  RecentName recent[N_RECENT];
};

WplTrace *wpl_trace_new(const WplLimits *limits) {
  WplTrace *trace = g_new0(WplTrace, 1);
  trace->run = wpl_run_new(NULL);
  wpl_run_set_kind(trace->run, WPL_RUN_TRACE);
  trace->max_spans = limits->spans;
  trace->first_process = WPL_UNKNOWN;
  trace->waits = g_byte_array_new();
  trace->range_names = g_array_new(FALSE, TRUE, sizeof(RangeName));
  trace->gpus = g_array_new(FALSE, FALSE, sizeof(Gpu));
  trace->kernel_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  return trace;
}

void wpl_trace_free(WplTrace *trace) {
  wpl_run_unref(trace->run);
  g_byte_array_unref(trace->waits);
  g_array_unref(trace->range_names);
  g_array_unref(trace->gpus);
  g_hash_table_unref(trace->kernel_names);
  g_free(trace);
}

WplRun *wpl_trace_run(WplTrace *trace) {
  return trace->run;
}

uint32_t wpl_trace_name(WplTrace *trace, const char *text, size_t length) {
  const unsigned char *bytes = (const unsigned char *)text;
  length = MIN(length, MAX_NAME_BYTES);
  if (length == 0)
    return 0;
  RecentName *recent =
      &trace->recent[(length * 61 + bytes[length / 3] * 31U + bytes[length / 2] * 7U +
                      bytes[length - length / 4 - 1] * 13U + bytes[length - 1]) %
                     N_RECENT];
  if (recent->length != length || memcmp(recent->text, text, length) != 0) {
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)length);
    const uint32_t id = wpl_spans_intern_name(&trace->run->spans, valid);
    *recent = (RecentName){wpl_spans_name(&trace->run->spans, id), strlen(valid), id};
  }
  return recent->id;
}

uint32_t wpl_trace_call_name(WplTrace *trace, const char *text) {
  const char *suffix = g_strrstr(text, "_v");
  const bool is_versioned = suffix && suffix[2] && !suffix[2 + strspn(suffix + 2, G_CSET_DIGITS)];
  return wpl_trace_name(trace, text, is_versioned ? (size_t)(suffix - text) : strlen(text));
}

typedef char *(*Demangler)(const char *mangled, char *buffer, size_t *length, int *status);

static void *find_demangler(void *unused) {
  void *library = dlopen("libstdc++.so.6", RTLD_LAZY);
  return library ? dlsym(library, "__cxa_demangle") : NULL;
}

static size_t count_references(const char *text) {
  size_t count = 0;
  for (; *text; text++)
    count += strchr("ST", *text) && text[1 + strspn(text + 1, G_CSET_DIGITS G_CSET_A_2_Z)] == '_';
  return count;
}

uint32_t wpl_trace_kernel_name(WplTrace *trace, const char *text, bool is_trusted) {
  static GOnce once = G_ONCE_INIT;
  void *known = g_hash_table_lookup(trace->kernel_names, text);
  if (known)
    return GPOINTER_TO_UINT(known);
  const bool is_safe = is_trusted || (strlen(text) < MAX_NAME_BYTES &&
                                      count_references(text) <= MAX_STRANGE_REFERENCES);
  const Demangler demangle = g_str_has_prefix(text, "_Z") && is_safe
                                 ? (Demangler)g_once(&once, find_demangler, NULL)
                                 : NULL;
  char *plain = demangle ? demangle(text, NULL, NULL, NULL) : NULL;
  const uint32_t id = wpl_trace_name(trace, plain ?: text, strlen(plain ?: text));
  free(plain);
  g_hash_table_insert(trace->kernel_names, g_strdup(text), GUINT_TO_POINTER(id));
  return id;
}

WplHostMemory wpl_cupti_memory(int64_t kind) {
  static const WplHostMemory memories[] = {WPL_HOST_MEMORY_UNKNOWN, WPL_HOST_MEMORY_PAGEABLE,
                                           WPL_HOST_MEMORY_PINNED,  WPL_HOST_MEMORY_UNKNOWN,
                                           WPL_HOST_MEMORY_UNKNOWN, WPL_HOST_MEMORY_MANAGED};
  return kind >= 0 && kind < (int64_t)G_N_ELEMENTS(memories) ? memories[kind]
                                                             : WPL_HOST_MEMORY_UNKNOWN;
}

void wpl_trace_describe_copy(WplTrace *trace, WplTraceEvent *event, int64_t direction,
                             WplHostMemory from, WplHostMemory to) {
  /* From 3 to 7, one end or both is a CUDA array. From 11 on, managed memory migrates. */
  static const struct {
    WplSpanKind kind;
    const char *name;
  } directions[] = {{WPL_SPAN_OTHER, "copy"},        {WPL_SPAN_H2D, "copy in"},
                    {WPL_SPAN_D2H, "copy out"},      {WPL_SPAN_H2D, "copy in"},
                    {WPL_SPAN_D2H, "copy out"},      {WPL_SPAN_D2D, "copy"},
                    {WPL_SPAN_D2D, "copy"},          {WPL_SPAN_D2D, "copy"},
                    {WPL_SPAN_D2D, "copy"},          {WPL_SPAN_OTHER, "copy on the host"},
                    {WPL_SPAN_D2D, "peer copy"},     {WPL_SPAN_H2D, "migration in"},
                    {WPL_SPAN_D2H, "migration out"}, {WPL_SPAN_D2D, "migration across"}};
  const size_t index =
      direction > 0 && direction < (int64_t)G_N_ELEMENTS(directions) ? (size_t)direction : 0;
  event->kind = directions[index].kind;
  event->detail.memory = index > 10                    ? WPL_HOST_MEMORY_MANAGED
                         : event->kind == WPL_SPAN_H2D ? from
                         : event->kind == WPL_SPAN_D2H ? to
                                                       : WPL_HOST_MEMORY_UNKNOWN;
  const char *memory = wpl_names_get(wpl_host_memory_names, (int)event->detail.memory);
  const WplText name =
      wpl_text_printf("%s%s%s", memory ?: "", memory ? " " : "", directions[index].name);
  event->name = wpl_trace_name(trace, name.text, strlen(name.text));
}

void wpl_trace_describe_named_copy(WplTrace *trace, WplTraceEvent *event, const char *name) {
  /* In the order of CUPTI's numbers. ROCm and Nsight Systems spell the direction out. */
  static const char *const words[][4] = {{"HtoD", "HostToDevice", "H2D", "Host-to-Device"},
                                         {"DtoH", "DeviceToHost", "D2H", "Device-to-Host"},
                                         {"HtoA", "Host-to-Array"},
                                         {"AtoH", "Array-to-Host"},
                                         {"AtoA", "Array-to-Array"},
                                         {"AtoD", "Array-to-Device"},
                                         {"DtoA", "Device-to-Array"},
                                         {"DtoD", "DeviceToDevice", "D2D", "Device-to-Device"},
                                         {"HtoH", "MemcpyOther", "H2H", "Host-to-Host"},
                                         {"PtoP", "P2P", "Peer-to-Peer"}};
  const WplHostMemory memory = strstr(name, "Pageable") ? WPL_HOST_MEMORY_PAGEABLE
                               : strstr(name, "Pinned") ? WPL_HOST_MEMORY_PINNED
                               : strstr(name, "Managed") || strstr(name, "Unified")
                                   ? WPL_HOST_MEMORY_MANAGED
                                   : (WplHostMemory)event->detail.memory;
  int64_t direction = 0;
  for (size_t i = 0; i < 4 * G_N_ELEMENTS(words) && direction == 0; i++)
    direction = words[i / 4][i % 4] && strstr(name, words[i / 4][i % 4]) ? (int64_t)i / 4 + 1 : 0;
  wpl_trace_describe_copy(trace, event, direction, memory, memory);
}

void wpl_trace_describe_memset(WplTrace *trace, WplTraceEvent *event) {
  event->kind = WPL_SPAN_OTHER;
  event->name = wpl_trace_name(trace, "memset", strlen("memset"));
  event->detail.kind_name = event->name;
}

int64_t wpl_trace_gpu(WplTrace *trace, int64_t rank, int64_t own_number) {
  Gpu added = {rank, own_number, own_number};
  int64_t last_number = 0;
  bool is_taken = false;
  if (rank < 0 || own_number < 0 || own_number > INT32_MAX || trace->gpus->len == MAX_GPUS)
    return own_number;
  for (size_t i = 0; i < trace->gpus->len; i++) {
    const size_t at = (trace->last_gpu + i) % trace->gpus->len;
    const Gpu *gpu = &g_array_index(trace->gpus, Gpu, at);
    if (gpu->rank == rank && gpu->own_number == own_number) {
      trace->last_gpu = at;
      return gpu->number;
    }
    is_taken |= gpu->number == own_number;
    last_number = MAX(last_number, gpu->number);
  }
  added.number = is_taken ? last_number + 1 : own_number;
  g_array_append_val(trace->gpus, added);
  return added.number;
}

static char *short_and_valid(const char *name) {
  return g_utf8_make_valid(name, (gssize)strnlen(name, MAX_LANE_NAME_BYTES));
}

void wpl_trace_name_lane(WplTrace *trace, WplLaneName name) {
  GArray *names = trace->run->of.trace.names;
  if (!name.name || names->len == MAX_LANE_NAMES)
    return;
  name.name = short_and_valid(name.name);
  g_array_append_val(names, name);
}

void wpl_trace_add_sample(WplTrace *trace, const WplCounter *counter, WplCounterSample sample) {
  GArray *counters = trace->run->of.trace.counters;
  g_autofree char *name = short_and_valid(counter->name ?: "");
  size_t at = 0;
  if (sample.ns < 0 || !isfinite(sample.value))
    return;
  for (; at < counters->len; at++) {
    const WplCounter *each = &g_array_index(counters, WplCounter, at);
    if (each->rank == counter->rank && each->device == counter->device &&
        each->pid == counter->pid && g_str_equal(each->name, name))
      break;
  }
  if (at == WPL_MAX_COUNTERS)
    return;
  if (at == counters->len)
    g_array_append_vals(counters,
                        &(WplCounter){g_steal_pointer(&name), counter->rank, counter->device,
                                      counter->pid, counter->is_bytes,
                                      g_array_new(FALSE, FALSE, sizeof sample)},
                        1);
  g_array_append_val(g_array_index(counters, WplCounter, at).samples, sample);
}

/* Events of one name mostly have the detail that the last of them had. */
static uint32_t detail_of(WplTrace *trace, const WplTraceEvent *event) {
  WplSpans *spans = &trace->run->spans;
  uint32_t *recent = &trace->recent_details[event->name % N_RECENT];
  if (memcmp(wpl_spans_detail(spans, &(WplSpan){.detail = *recent}), &event->detail,
             sizeof event->detail) != 0)
    *recent = wpl_spans_intern_detail(spans, &event->detail);
  return *recent;
}

static bool is_wait(WplTrace *trace, uint32_t name) {
  while (trace->waits->len <= name)
    g_byte_array_append(trace->waits, (const guint8 *)"", 1);
  if (!trace->waits->data[name])
    trace->waits->data[name] =
        1 + (strstr(wpl_spans_name(&trace->run->spans, name), "Synchronize") != NULL);
  return trace->waits->data[name] == 2;
}

/* Each process counts from 1, so those after the first are moved far apart. */
static uint32_t correlation_of(WplTrace *trace, const WplTraceEvent *event) {
  if (event->correlation <= 0)
    return 0;
  if (trace->first_process == WPL_UNKNOWN)
    trace->first_process = event->process;
  const bool is_other = event->process >= 0 && event->process != trace->first_process;
  return (uint32_t)event->correlation + (is_other ? (uint32_t)event->process * 0x9E3779B1U : 0);
}

/* PyTorch's emit_nvtx() numbers each call, as in "aten::mm, seq = 7, op_id = 58, sizes = [[8]]". */
static RangeName take_apart(WplTrace *trace, uint32_t whole) {
  const char *text = wpl_spans_name(&trace->run->spans, whole);
  const char *end = NULL;
  for (const char *at = strstr(text, ", "); at && !end; at = strstr(at + 1, ", "))
    if (g_str_has_prefix(at, ", seq = ") || g_str_has_prefix(at, ", op_id = ") ||
        g_str_has_prefix(at, ", sizes = ["))
      end = at;
  if (!end || end == text)
    return (RangeName){whole};
  const char *sizes = strstr(end, ", sizes = ");
  const char *shapes = sizes ? sizes + strlen(", sizes = ") : "";
  const char *after = strstr(shapes, ", input_op_ids = ") ?: shapes + strlen(shapes);
  g_autofree char *line = g_strdup_printf("sizes: %.*s\n", (int)(after - shapes), shapes);
  return (RangeName){wpl_trace_name(trace, text, (size_t)(end - text)),
                     sizes ? wpl_trace_name(trace, line, strlen(line)) : 0};
}

static RangeName range_name_of(WplTrace *trace, uint32_t whole) {
  if (trace->range_names->len <= whole)
    g_array_set_size(trace->range_names, whole + 1);
  RangeName *known = &g_array_index(trace->range_names, RangeName, whole);
  if (known->name == 0)
    *known = take_apart(trace, whole);
  return *known;
}

static bool add(WplTrace *trace, const WplTraceEvent *event, GError **error) {
  WplSpans *spans = &trace->run->spans;
  if (event->start_ns < 0 || event->end_ns < event->start_ns ||
      event->end_ns - event->start_ns > WPL_MAX_TIME_NS) {
    trace->n_left_out++;
    return true;
  }
  if ((int64_t)spans->count >= trace->max_spans)
    return wpl_fail(error, WPL_CAUSE_TOO_BIG, _("it has more than %s spans"),
                    wpl_format_count(trace->max_spans).text);
  if (__builtin_add_overflow(trace->duration_sum_ns, event->end_ns - event->start_ns,
                             &trace->duration_sum_ns) ||
      __builtin_add_overflow(trace->bytes_sum, MAX(event->bytes, 0), &trace->bytes_sum))
    return wpl_fail(error, WPL_CAUSE_TOO_BIG, _("its times or sizes are too large to be real"));
  const WplSpan span = {.start_ns = event->start_ns,
                        .duration_ns = event->end_ns - event->start_ns,
                        .bytes = MAX(event->bytes, WPL_UNKNOWN),
                        .stream = event->stream >= 0 && event->stream <= INT32_MAX
                                      ? (int32_t)event->stream
                                      : WPL_UNKNOWN,
                        .correlation = correlation_of(trace, event),
                        .name = event->name,
                        .detail = detail_of(trace, event),
                        .kind = event->kind,
                        .waiting = event->kind == WPL_SPAN_HOST && !event->detail.is_range &&
                                   is_wait(trace, event->name)};
  return wpl_spans_append(spans, &span) ||
         wpl_fail(error, WPL_CAUSE_TOO_BIG, _("there is not enough memory for its spans"));
}

bool wpl_trace_add(WplTrace *trace, const WplTraceEvent *event, GError **error) {
  const RangeName parts =
      event->detail.is_range ? range_name_of(trace, event->name) : (RangeName){event->name};
  if (parts.name == event->name)
    return add(trace, event, error);
  WplTraceEvent range = *event;
  range.name = parts.name;
  range.detail.arguments = range.detail.arguments ?: parts.arguments;
  return add(trace, &range, error);
}

void wpl_trace_mark_incomplete(WplTrace *trace, const char *cause) {
  wpl_run_warn(trace->run, "incomplete", _("The trace is incomplete: %s."), cause);
}

/* PyTorch gives a start of 0 to work that CUPTI failed to time. That is told from a real 0 by the
 * clock of all the rest, which then started long before. */
static void leave_out_untimed(WplTrace *trace) {
  WplSpans *spans = &trace->run->spans;
  int64_t first_ns = INT64_MAX;
  size_t n_kept = 0;
  for (size_t i = 0; i < spans->count && first_ns > HOUR_NS; i++)
    first_ns = MIN(first_ns, spans->items[i].start_ns ?: INT64_MAX);
  if (first_ns <= HOUR_NS || first_ns == INT64_MAX)
    return;
  for (size_t i = 0; i < spans->count; i++) {
    const WplSpan span = spans->items[i];
    if (span.start_ns > 0 || (span.kind == WPL_SPAN_HOST && span.duration_ns > 0))
      spans->items[n_kept++] = span;
  }
  trace->n_left_out += (int64_t)(spans->count - n_kept);
  spans->count = n_kept;
}

void wpl_trace_leave_out(WplTrace *trace, size_t n_events) {
  trace->n_left_out += (int64_t)n_events;
}

static void move_counters(const GArray *counters, int64_t origin_ns) {
  for (size_t i = 0; i < counters->len; i++) {
    const GArray *samples = g_array_index(counters, WplCounter, i).samples;
    for (size_t j = 0; j < samples->len; j++) {
      int64_t *ns = &g_array_index(samples, WplCounterSample, j).ns;
      *ns = CLAMP(*ns - origin_ns, 0, WPL_MAX_TIME_NS);
    }
  }
}

WplRun *wpl_trace_finish(WplTrace *trace, GError **error) {
  WplSpans *spans = &trace->run->spans;
  int64_t origin_ns = INT64_MAX;
  leave_out_untimed(trace);
  for (size_t i = 0; i < spans->count; i++)
    origin_ns = MIN(origin_ns, spans->items[i].start_ns);
  for (size_t i = 0; i < spans->count; i++) {
    spans->items[i].start_ns -= origin_ns;
    if (wpl_span_end_ns(&spans->items[i]) > WPL_MAX_TIME_NS) {
      wpl_set_error(error, WPL_CAUSE_BAD_FILE, _("its events lie more than 100 days apart"));
      return NULL;
    }
  }
  WplTraceRun *own = &trace->run->of.trace;
  move_counters(own->counters, origin_ns);
  if (__builtin_add_overflow(MAX(own->origin_ns, 0), origin_ns, &own->origin_ns))
    own->origin_ns = WPL_UNKNOWN;
  if (trace->n_left_out > 0)
    wpl_run_warn(trace->run, "left-out",
                 ngettext("%s event was found with no usable times, and left out.",
                          "%s events were found with no usable times, and left out.",
                          trace->n_left_out),
                 wpl_format_count(trace->n_left_out).text);
  wpl_run_finish(trace->run);
  return wpl_run_ref(trace->run);
}
