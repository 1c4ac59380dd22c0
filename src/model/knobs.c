#include "model/knobs.h"

#include <inttypes.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define AT(member) .key = #member, .offset = offsetof(WplRequest, member)

const char *const wpl_axis_names[] = {"size", "streams", "chunks", "block", "work", "passes", NULL};

const WplKnobInfo wpl_knobs[WPL_N_KNOBS] = {
    [WPL_KNOB_STRATEGY] = {.flag = "strategy",
                           AT(strategy),
                           .title = "Strategy",
                           .help = "fastest times many ways and takes the quickest",
                           .names = WORDS("plain", "fastest"),
                           .titles = WORDS("As chosen", "Fastest"),
                           .phrases = WORDS("plain", "fastest way")},
    [WPL_KNOB_ROUTE] = {.flag = "route",
                        AT(route),
                        .title = "Route",
                        .help = "how the data gets to the kernel and back",
                        .names = WORDS("copy", "in-place", "write-in-place", "staged",
                                       "staged-in-place", "register"),
                        .titles = WORDS("Copies", "In place", "Write in place", "Staged",
                                        "Staged in place", "Register"),
                        .phrases = WORDS("by copies", "in place", "written in place", "staged",
                                         "staged in place", "pinned for the run"),
                        .is_picked = true},
    [WPL_KNOB_THREADS] = {.flag = "threads",
                          AT(threads),
                          .title = "Threads",
                          .help = "host threads of a staged route",
                          .phrases = WORDS("thread", "threads"),
                          .max = WPL_MAX_THREADS,
                          .is_picked = true},
    [WPL_KNOB_STREAMS] = {.flag = "streams",
                          AT(streams),
                          .title = "Streams",
                          .help = "streams that take the chunks in turn",
                          .phrases = WORDS("stream", "streams"),
                          .max = WPL_MAX_STREAMS,
                          .is_picked = true},
    [WPL_KNOB_CHUNKS] = {.flag = "chunks",
                         AT(chunks),
                         .title = "Chunks",
                         .help = "pieces that the vectors are cut into; else one for each stream",
                         .phrases = WORDS("chunk", "chunks"),
                         .max = WPL_MAX_CHUNKS,
                         .is_picked = true},
    [WPL_KNOB_SPLIT] = {.flag = "split",
                        AT(split),
                        .title = "Split",
                        .help = "tapered chunks grow ever shorter",
                        .names = WORDS("even", "tapered"),
                        .titles = WORDS("Even", "Tapered"),
                        .phrases = WORDS("even chunks", "tapered"),
                        .is_picked = true},
    [WPL_KNOB_ORDER] = {.flag = "order",
                        AT(order),
                        .title = "Order",
                        .help = "issue each chunk whole, or all copies in, then all kernels",
                        .names = WORDS("chunk", "stage"),
                        .titles = WORDS("By chunk", "By stage"),
                        .phrases = WORDS("chunk by chunk", "stage by stage"),
                        .is_picked = true},
    [WPL_KNOB_DEFAULT_STREAM] = {.flag = "default-stream",
                                 AT(default_stream),
                                 .title = "Default stream",
                                 .help = "what is issued to CUDA’s default stream",
                                 .names = WORDS("none", "kernels", "all"),
                                 .titles = WORDS("Unused", "Kernels", "Everything"),
                                 .phrases = WORDS("own streams", "kernels on the default stream",
                                                  "on the default stream"),
                                 .is_picked = true},
    [WPL_KNOB_WORK] = {.flag = "work",
                       AT(work),
                       .title = "Work",
                       .help =
                           "steps for each element; auto makes the kernel as long as its copies",
                       .phrases = WORDS("step of work", "steps of work"),
                       .max = 1000000},
    [WPL_KNOB_PASSES] = {.flag = "passes",
                         AT(passes),
                         .title = "Passes",
                         .help = "times that the kernel goes over the same data",
                         .phrases = WORDS("pass", "passes"),
                         .max = 1024},
    [WPL_KNOB_START] = {.flag = "start",
                        AT(start),
                        .title = "Start",
                        .help = "cold times the very first pass of a new process",
                        .names = WORDS("warm", "cold"),
                        .titles = WORDS("Warm", "Cold"),
                        .phrases = WORDS("warm", "cold")},
    [WPL_KNOB_TIMER] = {.flag = "timer",
                        AT(timer),
                        .title = "Timer",
                        .help = "CUDA events, the hardware’s timestamps, or one against the other",
                        .names = WORDS("events", "hardware", "both"),
                        .titles = WORDS("Events", "Hardware", "Both"),
                        .phrases = WORDS("event timer", "hardware timer", "both timers")},
    [WPL_KNOB_BASELINES] = {.flag = "baselines",
                            AT(baselines),
                            .title = "Baselines",
                            .help = "also time the CPU, and pageable memory against pinned",
                            .names = WORDS("all", "cpu", "none"),
                            .titles = WORDS("All", "CPU only", "None"),
                            .phrases = WORDS("all baselines", "CPU baseline", "no baselines")},
};

int64_t wpl_knob_get(const WplRequest *request, WplKnob knob) {
  const void *member = (const char *)request + wpl_knobs[knob].offset;
  return wpl_knobs[knob].names ? *(const int *)member : *(const int64_t *)member;
}

void wpl_knob_set(WplRequest *request, WplKnob knob, int64_t value) {
  void *member = (char *)request + wpl_knobs[knob].offset;
  if (wpl_knobs[knob].names)
    *(int *)member = (int)value;
  else
    *(int64_t *)member = value;
}

static int64_t plain_value(const WplRequest *request, WplKnob knob) {
  return knob == WPL_KNOB_ROUTE && request->mode == WPL_MODE_MAPPED ? WPL_ROUTE_IN_PLACE
                                                                    : wpl_knob_default(knob);
}

static int64_t value_in_effect(const WplRequest *request, WplKnob knob) {
  const int64_t value = wpl_knob_get(request, knob);
  return value == WPL_UNKNOWN ? plain_value(request, knob) : value;
}

bool wpl_knob_is_plain(const WplRequest *request, WplKnob knob) {
  return value_in_effect(request, knob) == plain_value(request, knob);
}

WplText wpl_knob_text(const WplRequest *request, WplKnob knob) {
  const int64_t value = wpl_knob_get(request, knob);
  if (value == WPL_UNKNOWN)
    return (WplText){""};
  if (wpl_knobs[knob].names)
    return wpl_text_printf("%s", wpl_knobs[knob].names[value]);
  return knob == WPL_KNOB_WORK && value == WPL_WORK_AUTO ? (WplText){"auto"}
                                                         : wpl_text_printf("%" PRId64, value);
}

WplText wpl_knob_phrase(const WplRequest *request, WplKnob knob) {
  const WplKnobInfo *info = &wpl_knobs[knob];
  const int64_t value = value_in_effect(request, knob);
  if (info->names)
    return wpl_text_printf("%s", info->phrases[value]);
  if (knob == WPL_KNOB_WORK && value == WPL_WORK_AUTO)
    return (WplText){"work to match the copies"};
  return wpl_format_plural(value, info->phrases[0], info->phrases[1]);
}

bool wpl_knobs_match(const WplRequest *a, const WplRequest *b) {
  for (WplKnob knob = 0; knob < WPL_N_KNOBS; knob++) {
    const bool is_free = knob == WPL_KNOB_TIMER || knob == WPL_KNOB_BASELINES ||
                         (wpl_knobs[knob].is_picked && a->strategy == WPL_STRATEGY_FASTEST);
    if (!is_free && value_in_effect(a, knob) != value_in_effect(b, knob))
      return false;
  }
  return true;
}

void wpl_knobs_reopen(WplRequest *request) {
  for (WplKnob knob = 0; knob < WPL_N_KNOBS; knob++)
    if (wpl_knobs[knob].is_picked && request->strategy == WPL_STRATEGY_FASTEST)
      wpl_knob_set(request, knob, WPL_UNKNOWN);
}
