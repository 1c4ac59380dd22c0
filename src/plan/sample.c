#include "plan/sample.h"

#include "model/units.h"

#include <math.h>
#include <string.h>

#define DEFAULT_SEED 1

/* The launch shape is part of the tuning: docs/performance.md has the other sizes tried. */
#define TUNED_BLOCK 1024

const char *const wpl_element_names[] = {"char", "int", "float", NULL};

size_t wpl_element_bytes(WplElement element) {
  return element == WPL_ELEMENT_CHAR ? 1 : 4;
}

int64_t wpl_sample_default_block(const WplSample *sample, WplVariant variant) {
  if (variant == WPL_VARIANT_TUNED && sample->has_tuned_kernel)
    return TUNED_BLOCK;
  return sample->default_block > 0 ? sample->default_block : WPL_UNKNOWN;
}

bool wpl_sample_complete_request(const WplSample *sample, WplRequest *request, GError **error) {
  if (request->variant == WPL_VARIANT_TUNED && !sample->has_tuned_kernel)
    return wpl_fail(error, WPL_CAUSE_BAD_REQUEST, "%s has no tuned kernel.", sample->name);
  if (request->block != WPL_UNKNOWN && sample->default_block == 0)
    return wpl_fail(error, WPL_CAUSE_BAD_REQUEST, "%s takes no block size: %s.", sample->name,
                    sample->one_block ? "its one block has a thread for each element"
                                      : "it has no kernel");
  if (request->size == 0 || request->block == 0 || request->repeat == 0)
    return wpl_fail(error, WPL_CAUSE_BAD_REQUEST,
                    "The size, the block size and the repetitions must each be at least 1.");
  if (request->repeat > WPL_MAX_REPEAT)
    return wpl_fail(error, WPL_CAUSE_BAD_REQUEST, "A run has at most %s repetitions.",
                    wpl_format_count(WPL_MAX_REPEAT).text);

  wpl_sample_adapt_request(sample, request);
  if (request->mode == WPL_MODE_UNKNOWN)
    request->mode = sample->default_mode;
  if (request->size == WPL_UNKNOWN)
    request->size = sample->default_size;
  if (request->block == WPL_UNKNOWN)
    request->block = wpl_sample_default_block(sample, request->variant);
  if (request->variant == WPL_VARIANT_UNKNOWN && sample->has_tuned_kernel)
    request->variant = WPL_VARIANT_SIMPLE;
  if (request->seed == WPL_UNKNOWN && sample->is_seeded)
    request->seed = DEFAULT_SEED;
  if (isnan(request->timeout_s))
    request->timeout_s = WPL_DEFAULT_TIMEOUT_S;
  return true;
}

void wpl_sample_adapt_request(const WplSample *sample, WplRequest *request) {
  g_free(request->sample);
  request->sample = g_strdup(sample->name);
  if (!sample->has_tuned_kernel)
    request->variant = WPL_VARIANT_UNKNOWN;
  if (sample->default_block == 0)
    request->block = WPL_UNKNOWN;
  if (!sample->is_seeded)
    request->seed = WPL_UNKNOWN;
}

WplPlan *wpl_sample_plan(const WplSample *sample, const WplRequest *request,
                         const WplDevice *device, GError **error) {
  const int64_t max_threads = device->max_threads_per_block;
  if (sample->one_block && request->size > max_threads) {
    wpl_set_error(error, WPL_CAUSE_TOO_BIG,
                  "%s uses one block with a thread for each element, and a block holds at most %s "
                  "threads, not %s. add-int spreads any size over a grid of blocks.",
                  sample->name, wpl_format_count(max_threads).text,
                  wpl_format_count(request->size).text);
    return NULL;
  }
  if (request->block > max_threads) {
    wpl_set_error(error, WPL_CAUSE_BAD_REQUEST,
                  "A block holds at most %s threads on this device, not %s.",
                  wpl_format_count(max_threads).text, wpl_format_count(request->block).text);
    return NULL;
  }
  WplPlan *plan =
      wpl_plan_new(request->mode, (size_t)request->size, wpl_element_bytes(sample->element));
  sample->plan(plan, request);
  return plan;
}

/* The fewest digits that read back as the same float. */
static char *float_to_text(float value) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  if (isnan(value))
    return g_strdup("NaN");
  if (value == truncf(value) && fabsf(value) < 1e9F)
    return g_strdup(wpl_format_fixed(value, 0).text);
  for (int digits = 6; digits <= 9; digits++) {
    g_ascii_formatd(text, sizeof text, wpl_text_printf("%%.%dg", digits).text, value);
    if ((float)g_ascii_strtod(text, NULL) == value)
      break;
  }
  return g_strdup(text);
}

char *wpl_element_to_text(WplElement element, const void *values, size_t index) {
  if (element == WPL_ELEMENT_INT)
    return g_strdup_printf("%d", ((const int32_t *)values)[index]);
  if (element == WPL_ELEMENT_FLOAT)
    return float_to_text(((const float *)values)[index]);
  const unsigned char c = ((const unsigned char *)values)[index];
  return c == 0 ? g_strdup("'\\0'") : g_strdup_printf(g_ascii_isprint(c) ? "'%c'" : "'\\x%02x'", c);
}

static char *characters_to_text(const char *values, size_t count, size_t max_bytes) {
  char *text = g_strndup(values, MIN(count, max_bytes));
  for (char *at = text; *at; at++)
    if (!g_ascii_isprint(*at))
      *at = '?';
  return text;
}

char *wpl_elements_to_text(WplElement element, const void *values, size_t count, size_t total,
                           size_t max_bytes) {
  if (element == WPL_ELEMENT_CHAR)
    return characters_to_text(values, count, max_bytes);

  GString *text = g_string_new("{");
  size_t shown = 0;
  for (; shown < count; shown++) {
    g_autofree char *value = wpl_element_to_text(element, values, shown);
    const char *ending = shown + 1 == total ? "}" : ",...}";
    if (text->len + 1 + strlen(value) + strlen(ending) > max_bytes)
      break;
    g_string_append_printf(text, "%s%s", shown > 0 ? "," : "", value);
  }
  g_string_append(text, shown == total ? "}" : ",...}");
  return g_string_free(text, FALSE);
}
