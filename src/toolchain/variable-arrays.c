#include "toolchain/variable-arrays.h"

#include <string.h>

#define LENGTH "\\[(?:[^][]|\\[[^][]*\\])+\\]"
#define DECLARATOR "(\\w+)\\s*((?:" LENGTH "\\s*)+)(?:=(\\s*))?(?=\\{)"

static bool is_refused(const char *path, size_t line, const char *messages) {
  if (!strstr(messages, "variable-sized"))
    return false;
  g_autofree char *file = g_regex_escape_string(path, -1);
  g_autofree char *pattern =
      g_strdup_printf("^%s:%zu:\\d+: error: variable-sized object may not be init", file, line);
  return g_regex_match_simple(pattern, messages, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

typedef struct {
  const char *path;
  const char *messages;
  int offset;
  size_t line; /* at that offset */
} Place;

/* `a[n][m] = {` becomes `a[n][m], *x = __wpl_array(&a[0][0], {sizeof a, sizeof a[0]}) = {`. */
static gboolean replace(const GMatchInfo *match, GString *result, void *data) {
  Place *place = data;
  g_auto(GStrv) parts = g_match_info_fetch_all(match);
  int start = 0;
  g_match_info_fetch_pos(match, 0, &start, NULL);
  for (; place->offset < start; place->offset++)
    place->line += g_match_info_get_string(match)[place->offset] == '\n';
  if (!is_refused(place->path, place->line, place->messages)) {
    g_string_append(result, parts[0]);
    return FALSE;
  }
  g_autoptr(GString) first = g_string_new(parts[1]);
  g_autoptr(GString) sizes = g_string_new(NULL);
  int depth = 0;
  for (const char *at = parts[2]; *at; at++) {
    if (*at == '[' && depth == 0) {
      g_string_append_printf(sizes, "sizeof %s, ", first->str);
      g_string_append(first, "[0]");
    }
    depth += (*at == '[') - (*at == ']');
  }
  g_string_append_printf(result, "%s%s, *__wpl_%s = __wpl_array(&%s, {%s}) =%s", parts[1], parts[2],
                         parts[1], first->str, sizes->str, parts[3] ?: "");
  return FALSE;
}

char *wpl_variable_arrays_fill(const char *source, const char *path, const char *messages) {
  g_autoptr(GRegex) regex = g_regex_new(DECLARATOR, G_REGEX_RAW, 0, NULL);
  Place place = {path, messages, .line = 1};
  return g_regex_replace_eval(regex, source, -1, 0, 0, replace, &place, NULL) ?: g_strdup(source);
}
