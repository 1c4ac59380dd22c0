#include "formats/chrome-trace.h"

#include "explain/run-text.h"
#include "explain/span-text.h"
#include "formats/json.h"

#include <inttypes.h>

typedef struct {
  WplJsonWriter *writer;
  WplRun *run;
  int64_t pid;
  int64_t tid;
} Thread;

/* Microseconds, spelled from the integer so that no nanosecond is lost. */
static void put_time(WplJsonWriter *writer, const char *key, int64_t ns) {
  wpl_json_put_digits(writer, key,
                      wpl_text_printf("%" PRId64 ".%03" PRId64, ns / 1000, ns % 1000).text);
}

static void begin_event(const Thread *thread, const char *phase, const char *name) {
  wpl_json_begin_object(thread->writer, NULL, WPL_JSON_ONE_LINE);
  wpl_json_put_string(thread->writer, "ph", phase);
  wpl_json_put_string(thread->writer, "name", name);
  wpl_json_put_count(thread->writer, "pid", thread->pid);
  wpl_json_put_count(thread->writer, "tid", thread->tid);
}

static void write_name(const Thread *thread, const char *what, const char *name) {
  begin_event(thread, "M", what);
  wpl_json_begin_object(thread->writer, "args", WPL_JSON_ONE_LINE);
  wpl_json_put_string(thread->writer, "name", name);
  wpl_json_end(thread->writer);
  wpl_json_end(thread->writer);
}

static void put_sizes(WplJsonWriter *writer, const char *key, const uint32_t sizes[3]) {
  wpl_json_begin_array(writer, key, WPL_JSON_ONE_LINE);
  for (size_t axis = 0; axis < 3; axis++)
    wpl_json_put_count(writer, NULL, sizes[axis]);
  wpl_json_end(writer);
}

/* What a trace's findings rest on, under PyTorch's names where it has them. */
static void put_traced_facts(WplJsonWriter *writer, const WplSpan *span,
                             const WplSpanDetail *detail) {
  const struct {
    const char *key;
    int64_t value;
  } counts[] = {{"device", detail->device},
                {"correlation", span->correlation ? (int64_t)span->correlation : WPL_UNKNOWN},
                {"registers per thread", detail->registers},
                {"shared memory", detail->shared_bytes},
                /* The event's own thread is one of a lane's rows. */
                {"host process", span->kind == WPL_SPAN_HOST ? detail->pid : WPL_UNKNOWN},
                {"host thread", span->kind == WPL_SPAN_HOST ? detail->tid : WPL_UNKNOWN},
                {"range", detail->is_range ? 1 : WPL_UNKNOWN}};
  const char *memory = wpl_names_get(wpl_host_memory_names, (int)detail->memory);
  for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
    if (counts[i].value >= 0)
      wpl_json_put_count(writer, counts[i].key, counts[i].value);
  if (memory)
    wpl_json_put_string(writer, "host memory", memory);
}

static void write_slice(const Thread *thread, const WplSpan *span) {
  WplJsonWriter *writer = thread->writer;
  const WplSpans *spans = &thread->run->spans;
  const WplSpanDetail *detail = wpl_spans_detail(spans, span);

  begin_event(thread, "X", wpl_spans_name(spans, span->name));
  wpl_json_put_string(writer, "cat", wpl_spans_kind_name(spans, span));
  put_time(writer, "ts", span->start_ns);
  put_time(writer, "dur", span->duration_ns);
  if (span->correlation) {
    /* A flow arrow from the call to its work. */
    wpl_json_put_string(
        writer, "bind_id",
        wpl_text_printf("0x%" PRIx64, (uint64_t)thread->pid << 32 | span->correlation).text);
    wpl_json_put_bool(writer, span->kind == WPL_SPAN_HOST ? "flow_out" : "flow_in", true);
  }
  wpl_json_begin_object(writer, "args", WPL_JSON_ONE_LINE);
  if (span->bytes >= 0)
    wpl_json_put_count(writer, "bytes", span->bytes);
  if (span->stream >= 0)
    wpl_json_put_count(writer, "stream", span->stream);
  if (detail->grid[0] > 0) {
    put_sizes(writer, "grid", detail->grid);
    put_sizes(writer, "block", detail->block);
  }
  if (wpl_run_is_trace(thread->run))
    put_traced_facts(writer, span, detail);
  wpl_json_end(writer);
  wpl_json_end(writer);
}

static void write_run(Thread *thread) {
  WplRun *run = thread->run;
  const GPtrArray *lanes = wpl_run_lanes(run, WPL_GROUP_BY_KIND);
  g_autofree char *title = wpl_run_title(run);
  g_autofree char *settings = wpl_run_settings(run);
  g_autofree char *source = wpl_run_source(run);
  g_autofree char *name = g_strjoin(" · ", title, settings, source, NULL);

  write_name(thread, "process_name", name);
  for (size_t i = 0; i < lanes->len; i++) {
    const WplLane *lane = g_ptr_array_index(lanes, i);
    for (const WplRow *row = lane->rows; row < lane->rows + lane->n_rows; row++) {
      thread->tid++;
      write_name(thread, "thread_name", wpl_lane_title(run, lane).text);
      for (size_t at = 0; at < row->count; at++)
        write_slice(thread, &run->spans.items[row->spans[at]]);
    }
  }
}

void wpl_chrome_trace_write(WplSink *sink, const GPtrArray *runs) {
  g_autoptr(WplJsonWriter) writer = wpl_json_writer_new(sink);
  /* Perfetto takes a thread id to be unique across processes, and one equal to a process id to
   * be its main thread. */
  Thread thread = {.writer = writer, .tid = runs->len};
  wpl_json_begin_object(writer, NULL, WPL_JSON_INDENTED);
  wpl_json_put_string(writer, "displayTimeUnit", "ns");
  wpl_json_begin_array(writer, "traceEvents", WPL_JSON_INDENTED);
  for (size_t i = 0; i < runs->len; i++) {
    thread.run = g_ptr_array_index(runs, i);
    thread.pid++;
    write_run(&thread);
  }
  wpl_json_end(writer);
  wpl_json_end(writer);
}
