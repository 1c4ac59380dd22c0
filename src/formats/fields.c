#include "formats/fields.h"

#include "base/i18n.h"
#include "base/units.h"
#include "model/run.h"

#include <inttypes.h>

#define FIELD(type, record, member)                                                                \
  { #member, WPL_FIELD_##type, offsetof(record, member), NULL }
#define CHOICE(key, record, member, names)                                                         \
  { key, WPL_FIELD_CHOICE, offsetof(record, member), names }

#define MAX_RECORDS 256

static const WplField sample_fields[] = {
    FIELD(STRING, WplRequest, sample),
    {NULL},
};

static const WplField source_fields[] = {
    {"source", WPL_FIELD_STRING, offsetof(WplSourceRequest, text)},
    {"source_name", WPL_FIELD_STRING, offsetof(WplSourceRequest, name)},
    FIELD(COUNT, WplSourceRequest, block_y),
    FIELD(COUNT, WplSourceRequest, grid),
    FIELD(COUNT, WplSourceRequest, grid_y),
    {NULL},
};

static const WplField exercise_fields[] = {
    FIELD(STRING, WplSourceRequest, description),
    FIELD(STRING, WplSourceRequest, reference),
    {NULL},
};

const WplField wpl_goal_fields[] = {
    FIELD(STRING, WplGoalResult, title),
    {"met", WPL_FIELD_BOOL, offsetof(WplGoalResult, is_met)},
    {NULL},
};

const WplField wpl_picture_fields[] = {
    FIELD(STRING, WplImage, name),
    CHOICE("role", WplImage, role, wpl_column_role_names),
    FIELD(COUNT, WplImage, width),
    FIELD(COUNT, WplImage, height),
    FIELD(COUNT, WplImage, channels),
    FIELD(STRING, WplImage, pixels),
    {NULL},
};

const WplField wpl_trace_fields[] = {
    FIELD(STRING, WplTraceRun, program),
    FIELD(COUNT, WplTraceRun, dropped_records),
    {NULL},
};

const WplField wpl_user_kernel_fields[] = {
    FIELD(STRING, WplUserKernel, name),
    FIELD(COUNT, WplUserKernel, compile_ns),
    FIELD(COUNT, WplUserKernel, registers),
    FIELD(COUNT, WplUserKernel, local_bytes),
    FIELD(COUNT, WplUserKernel, shared_bytes),
    FIELD(REAL, WplUserKernel, occupancy),
    FIELD(REAL, WplUserKernel, complexity),
    {"other_sizes", WPL_FIELD_COUNT, offsetof(WplUserKernel, n_other_sizes)},
    FIELD(COUNT, WplUserKernel, solution_ns),
    FIELD(STRING, WplUserKernel, printed),
    FIELD(COUNT, WplUserKernel, printed_bytes),
    {NULL},
};

const WplField wpl_diagnostic_fields[] = {
    CHOICE("severity", WplDiagnostic, severity, wpl_severity_names),
    FIELD(COUNT, WplDiagnostic, line),
    FIELD(STRING, WplDiagnostic, message),
    FIELD(STRING, WplDiagnostic, hint),
    {NULL},
};

const WplField wpl_program_run_fields[] = {
    {"program", WPL_FIELD_STRING, offsetof(WplProgramRun, name)},
    FIELD(COUNT, WplProgramRun, exit_status),
    FIELD(STRING, WplProgramRun, printed),
    {"launch_count", WPL_FIELD_COUNT, offsetof(WplProgramRun, n_launches)},
    {NULL},
};

const WplField wpl_source_file_fields[] = {
    FIELD(STRING, WplSourceFile, path),
    FIELD(STRING, WplSourceFile, text),
    {NULL},
};

const WplField wpl_launch_fields[] = {
    FIELD(STRING, WplLaunchCounts, name),
    {"whole", WPL_FIELD_BOOL, offsetof(WplLaunchCounts, is_whole)},
    {"shared_bytes", WPL_FIELD_COUNT, offsetof(WplLaunchCounts, shared_bytes)},
    {NULL},
};

#define COUNTS_FIELD(name) FIELD(COUNT, WplCounts, name),
const WplField wpl_counts_fields[] = {WPL_COUNTS(COUNTS_FIELD){NULL}};

const WplField wpl_fault_fields[] = {
    CHOICE("kind", WplFault, kind, wpl_fault_kind_names),
    FIELD(STRING, WplFault, message),
    {NULL},
};

const WplField wpl_device_fields[] = {
    {"kind", WPL_FIELD_DEVICE_KIND, offsetof(WplDevice, kind), wpl_device_kind_names},
    {"simulated", WPL_FIELD_IS_SIMULATOR, offsetof(WplDevice, kind)},
    FIELD(STRING, WplDevice, name),
    FIELD(COUNT, WplDevice, index),
    FIELD(STRING, WplDevice, uuid),
    FIELD(STRING, WplDevice, capability),
    FIELD(COUNT, WplDevice, memory_bytes),
    FIELD(COUNT, WplDevice, cache_bytes),
    FIELD(COUNT, WplDevice, memory_peak_bytes_per_s),
    FIELD(STRING, WplDevice, link),
    FIELD(COUNT, WplDevice, link_peak_bytes_per_s),
    FIELD(COUNT, WplDevice, max_threads_per_block),
    FIELD(COUNT, WplDevice, processors),
    FIELD(COUNT, WplDevice, resident_threads),
    FIELD(COUNT, WplDevice, clock_hz),
    FIELD(COUNT, WplDevice, copy_engines),
    FIELD(STRING, WplDevice, pci_address),
    FIELD(COUNT, WplDevice, numa_node),
    FIELD(STRING, WplDevice, driver_release),
    FIELD(STRING, WplDevice, driver_version),
    FIELD(STRING, WplDevice, runtime_version),
    {NULL},
};

const WplField wpl_run_fields[] = {
    CHOICE("origin", WplRun, origin, wpl_origin_names),
    FIELD(STRING, WplRun, created),
    CHOICE("status", WplRun, status, wpl_status_names),
    CHOICE("cause", WplRun, cause, wpl_cause_names),
    FIELD(STRING, WplRun, error_code),
    FIELD(STRING, WplRun, failed_call),
    FIELD(STRING, WplRun, message),
    FIELD(STRING, WplRun, note),
    FIELD(STRING, WplRun, no_gpu_reason),
    FIELD(STRING, WplRun, output),
    FIELD(STRING, WplRun, display),
    FIELD(COUNT, WplRun, total_ns),
    FIELD(STRING, WplRun, timer),
    FIELD(COUNT, WplRun, timer_floor_ns),
    FIELD(COUNT, WplRun, anchor_error_ns),
    FIELD(BOOL, WplRun, gated),
    FIELD(COUNT, WplRun, hold_ns),
    FIELD(BOOL, WplRun, placed),
    {NULL},
};

const WplField wpl_check_fields[] = {
    FIELD(COUNT, WplCheck, checked),
    FIELD(COUNT, WplCheck, mismatches),
    FIELD(COUNT, WplCheck, first_mismatch),
    FIELD(STRING, WplCheck, expected),
    FIELD(STRING, WplCheck, actual),
    FIELD(REAL, WplCheck, relative_l2_error),
    FIELD(COUNT, WplCheck, guard_bytes_damaged),
    {NULL},
};

const WplField wpl_excerpt_fields[] = {
    FIELD(STRING, WplExcerpt, name),
    CHOICE("role", WplExcerpt, role, wpl_column_role_names),
    FIELD(COUNT, WplExcerpt, first_index),
    {NULL},
};

const WplField wpl_spread_fields[] = {
    FIELD(COUNT, WplSpread, count),
    FIELD(COUNT, WplSpread, min_ns),
    FIELD(COUNT, WplSpread, q1_ns),
    FIELD(COUNT, WplSpread, median_ns),
    FIELD(COUNT, WplSpread, q3_ns),
    FIELD(COUNT, WplSpread, max_ns),
    {NULL},
};

const WplField wpl_overhead_fields[] = {
    FIELD(COUNT, WplOverhead, context_ns),  FIELD(COUNT, WplOverhead, allocation_ns),
    FIELD(COUNT, WplOverhead, filling_ns),  FIELD(COUNT, WplOverhead, checking_ns),
    FIELD(COUNT, WplOverhead, choosing_ns), {NULL},
};

const WplField wpl_baselines_fields[] = {
    FIELD(COUNT, WplBaselines, cpu_one_ns),   FIELD(COUNT, WplBaselines, cpu_all_ns),
    FIELD(COUNT, WplBaselines, cpu_threads),  FIELD(STRING, WplBaselines, cpu_vectors),
    FIELD(COUNT, WplBaselines, pinning_ns),   FIELD(COUNT, WplBaselines, pageable_ns),
    FIELD(COUNT, WplBaselines, warm_ns),      FIELD(COUNT, WplBaselines, inputs_ns),
    FIELD(COUNT, WplBaselines, both_ways_ns), {NULL},
};

const WplField wpl_trial_fields[] = {
    FIELD(STRING, WplTrial, way),
    FIELD(COUNT, WplTrial, total_ns),
    {NULL},
};

const WplField wpl_warning_fields[] = {
    FIELD(STRING, WplWarning, kind),
    FIELD(STRING, WplWarning, message),
    {NULL},
};

static bool is_simulator(const WplDeviceKind *kind) {
  return *kind == WPL_DEVICE_SIMULATOR;
}

static void write_list(WplJsonWriter *writer, const WplField *field, const void *items) {
  const bool has_words = field->type == WPL_FIELD_WORDS;
  size_t length = field->length;
  while (has_words && length > 0 && ((const uint32_t *)items)[length - 1] == 0)
    length--;
  if (length == 0)
    return;
  wpl_json_begin_array(writer, field->key, WPL_JSON_ONE_LINE);
  for (size_t i = 0; i < length; i++)
    wpl_json_put_count(writer, NULL,
                       has_words ? ((const uint32_t *)items)[i] : ((const int64_t *)items)[i]);
  wpl_json_end(writer);
}

static void write_field(WplJsonWriter *writer, const WplField *field, const void *value) {
  switch (field->type) {
  case WPL_FIELD_COUNT:
    wpl_json_put_count(writer, field->key, *(const int64_t *)value);
    break;
  case WPL_FIELD_REAL:
    wpl_json_put_real(writer, field->key, *(const double *)value);
    break;
  case WPL_FIELD_BOOL:
    wpl_json_put_bool(writer, field->key, *(const bool *)value);
    break;
  case WPL_FIELD_STRING:
    wpl_json_put_string(writer, field->key, *(char *const *)value);
    break;
  case WPL_FIELD_CHOICE:
    wpl_json_put_string(writer, field->key, wpl_names_get(field->names, *(const int *)value));
    break;
  case WPL_FIELD_INDEX:
    wpl_json_put_digits(writer, field->key,
                        wpl_text_printf("%" PRId64, *(const int64_t *)value).text);
    break;
  case WPL_FIELD_NAME:
    wpl_json_put_string(writer, field->key, ((const WplName *)value)->text);
    break;
  case WPL_FIELD_COUNTS:
  case WPL_FIELD_WORDS:
    write_list(writer, field, value);
    break;
  case WPL_FIELD_DEVICE_KIND:
    wpl_json_put_string(
        writer, field->key,
        wpl_names_get(field->names, is_simulator(value) ? WPL_DEVICE_OTHER : *(const int *)value));
    break;
  case WPL_FIELD_IS_SIMULATOR:
    if (is_simulator(value))
      wpl_json_put_bool(writer, field->key, true);
    break;
  }
}

void wpl_fields_write(WplJsonWriter *writer, const WplField *fields, const void *record) {
  for (const WplField *field = fields; field->key; field++)
    write_field(writer, field, (const char *)record + field->offset);
}

void wpl_fields_write_object(WplJsonWriter *writer, const char *key, WplJsonLayout layout,
                             const WplField *fields, const void *record) {
  wpl_json_begin_object(writer, key, layout);
  wpl_fields_write(writer, fields, record);
  wpl_json_end(writer);
}

static bool read_list(const WplJson *json, const WplField *field, void *items) {
  if (json->type != WPL_JSON_ARRAY || wpl_json_length(json) > field->length)
    return false;
  for (size_t i = 0; i < field->length; i++) {
    int64_t count = WPL_UNKNOWN;
    if (i < wpl_json_length(json) && !wpl_json_to_count(wpl_json_item(json, i), &count))
      return false;
    if (field->type == WPL_FIELD_COUNTS)
      ((int64_t *)items)[i] = count;
    else if (count <= UINT32_MAX)
      ((uint32_t *)items)[i] = (uint32_t)MAX(count, 0);
    else
      return false;
  }
  return true;
}

static bool read_index(const WplJson *json, int64_t *index) {
  const bool is_negative = json->type == WPL_JSON_NUMBER && json->text[0] == '-';
  const char *digits = json->type == WPL_JSON_NUMBER ? json->text + is_negative : NULL;
  if (!digits ||
      !wpl_json_token_to_count(&(WplJsonToken){WPL_JSON_NUMBER, digits, strlen(digits)}, index))
    return false;
  *index = is_negative ? -*index : *index;
  return true;
}

static bool read_field(const WplJson *json, const WplField *field, void *value) {
  switch (field->type) {
  case WPL_FIELD_COUNT:
    return wpl_json_to_count(json, value);
  case WPL_FIELD_REAL:
    if (json->type != WPL_JSON_NUMBER)
      return false;
    *(double *)value = g_ascii_strtod(json->text, NULL);
    return true;
  case WPL_FIELD_BOOL:
    *(bool *)value = json->type == WPL_JSON_TRUE;
    return json->type == WPL_JSON_TRUE || json->type == WPL_JSON_FALSE;
  case WPL_FIELD_STRING:
    g_free(*(char **)value);
    *(char **)value = g_strdup(json->text);
    return json->type == WPL_JSON_STRING;
  case WPL_FIELD_INDEX:
    return read_index(json, value);
  case WPL_FIELD_NAME:
    *(WplName *)value = wpl_name_of(json->text ?: "");
    return json->type == WPL_JSON_STRING;
  case WPL_FIELD_COUNTS:
  case WPL_FIELD_WORDS:
    return read_list(json, field, value);
  case WPL_FIELD_IS_SIMULATOR:
    if (json->type == WPL_JSON_TRUE)
      *(WplDeviceKind *)value = WPL_DEVICE_SIMULATOR;
    return json->type == WPL_JSON_TRUE || json->type == WPL_JSON_FALSE;
  case WPL_FIELD_DEVICE_KIND:
  case WPL_FIELD_CHOICE:
    *(int *)value = wpl_names_find(field->names, json->text);
    return *(int *)value != WPL_UNKNOWN;
  }
  return false;
}

static bool refuse(const WplJson *json, const WplField *field, GError **error) {
  static const char *const wanted[] = {
      [WPL_FIELD_COUNT] = N_("a number from 0 up"),
      [WPL_FIELD_REAL] = N_("a number"),
      [WPL_FIELD_BOOL] = N_("true or false"),
      [WPL_FIELD_STRING] = N_("a string"),
      [WPL_FIELD_CHOICE] = N_("a name"),
      [WPL_FIELD_INDEX] = N_("a whole number"),
      [WPL_FIELD_NAME] = N_("a string"),
      [WPL_FIELD_COUNTS] = N_("a short array of numbers from 0 up"),
      [WPL_FIELD_WORDS] = N_("a short array of numbers from 0 to 4,294,967,295"),
      [WPL_FIELD_DEVICE_KIND] = N_("a name"),
      [WPL_FIELD_IS_SIMULATOR] = N_("true or false")};
  g_autofree char *choices = field->names ? wpl_names_join(field->names) : NULL;
  g_autofree char *start = g_strndup(json->text, 40);
  g_autofree char *found = wpl_printable(start);
  g_autofree char *instead = start ? g_strdup_printf(_(", not “%s”"), found) : g_strdup("");
  return wpl_fail(error, WPL_CAUSE_BAD_FILE, _("“%s” must be %s%s"), field->key,
                  choices ? choices : _(wanted[field->type]), instead);
}

bool wpl_fields_read(const WplJson *object, const WplField *fields, void *record, GError **error) {
  if (object && object->type != WPL_JSON_OBJECT)
    return wpl_fail(error, WPL_CAUSE_BAD_FILE, _("“%s” must be an object"),
                    object->key ? object->key : _("each item"));
  for (const WplField *field = fields; field->key; field++) {
    const WplJson *json = wpl_json_member(object, field->key);
    if (json && !read_field(json, field, (char *)record + field->offset))
      return refuse(json, field, error);
  }
  return true;
}

static void *record_at(const GArray *records, size_t index) {
  return records->data + index * g_array_get_element_size((GArray *)records);
}

void wpl_fields_write_array(WplJsonWriter *writer, const char *key, const WplField *fields,
                            const GArray *records) {
  wpl_json_begin_array(writer, key, WPL_JSON_INDENTED);
  for (size_t i = 0; i < records->len; i++)
    wpl_fields_write_object(writer, NULL, WPL_JSON_ONE_LINE, fields, record_at(records, i));
  wpl_json_end(writer);
}

bool wpl_fields_read_array(const WplJson *array, const WplField *fields, GArray *records,
                           GError **error) {
  if (array && (array->type != WPL_JSON_ARRAY || wpl_json_length(array) > MAX_RECORDS))
    return wpl_fail(error, WPL_CAUSE_BAD_FILE, _("“%s” must be an array of at most %d items"),
                    array->key, MAX_RECORDS);
  if (!array)
    return true;
  g_array_set_size(records, (guint)wpl_json_length(array));
  for (size_t i = 0; i < records->len; i++) {
    for (const WplField *field = fields; field->key; field++)
      if (field->type == WPL_FIELD_COUNT)
        G_STRUCT_MEMBER(int64_t, record_at(records, i), field->offset) = WPL_UNKNOWN;
    if (!wpl_fields_read(wpl_json_item(array, i), fields, record_at(records, i), error))
      return false;
  }
  return true;
}

WplOptionFields wpl_option_fields(WplOption option) {
  const WplOptionInfo *info = &wpl_options[option];
  const WplFieldType type = info->type == WPL_VALUE_CHOICE    ? WPL_FIELD_CHOICE
                            : info->type == WPL_VALUE_SECONDS ? WPL_FIELD_REAL
                                                              : WPL_FIELD_COUNT;
  return (WplOptionFields){{{wpl_option_key(option), type, info->offset, info->names}}};
}

void wpl_request_write(WplJsonWriter *writer, const WplRequest *request) {
  wpl_fields_write(writer, sample_fields, request);
  for (WplOption option = 0; option < WPL_N_OPTIONS; option++)
    if (option != WPL_OPTION_TIMER)
      wpl_fields_write(writer, wpl_option_fields(option).rows, request);
  if (wpl_request_is_kernel(request))
    wpl_fields_write(writer, source_fields, &request->source);
  if (wpl_request_is_kernel(request) && request->source.description)
    wpl_fields_write_object(writer, "own_exercise", WPL_JSON_INDENTED, exercise_fields,
                            &request->source);
}

bool wpl_request_read(const WplJson *object, WplRequest *request, GError **error) {
  if (!wpl_fields_read(object, sample_fields, request, error) ||
      !wpl_fields_read(object, source_fields, &request->source, error) ||
      !wpl_fields_read(wpl_json_member(object, "own_exercise"), exercise_fields, &request->source,
                       error))
    return false;
  request->kind = request->source.text ? WPL_RUN_KERNEL : WPL_RUN_SAMPLE;
  for (WplOption option = 0; option < WPL_N_OPTIONS; option++)
    if (option != WPL_OPTION_TIMER &&
        !wpl_fields_read(object, wpl_option_fields(option).rows, request, error))
      return false;
  return true;
}
