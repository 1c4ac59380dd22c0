#include "kernel/items.h"

#include <string.h>

#define BRACKETS(group) "(\\((?:[^()]++|(?" #group "))*\\))"

/* The first name before a bracket, but for attributes such as __launch_bounds__(256). */
#define FUNCTION                                                                                   \
  "\\A(?:(?:__\\w+|alignas)\\s*" BRACKETS(                                                         \
      1) "|[^=(])*?\\b(?!__|alignas)([A-Za-z_]\\w*)\\s*" BRACKETS(3)

#define ON_DEVICE "__(global|device|constant|shared)__"
#define ON_HOST                                                                                    \
  "\\b(std::(?!u?int|size_t)|(vector|map|array)\\s*<|(string|FILE|[io]fstream|timeval|cuda\\w+_t|" \
  "cudaDeviceProp)\\b|cuda[A-Z]\\w*\\s*\\()"

static bool matches(const char *pattern, const char *text) {
  return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

/* It stops just inside extern "C" and a namespace. */
static size_t end_of_item(const char *code, size_t start) {
  const size_t head_length = strcspn(code + start, "{;}");
  g_autofree char *head = g_strndup(code + start, head_length);
  const bool ends_with_brace =
      matches("\\)[\\s\\w]*\\z", head) &&
      !matches("\\A\\s*(typedef\\s+)?(struct|class|union)\\s+(__|alignas)", head);
  size_t at = start + head_length;
  if (code[at] != '{' || matches("\\A\\s*(extern|namespace\\s*\\w*)\\s*\\z", head))
    return at + (code[at] != '\0');
  for (int depth = 0; code[at]; at++) {
    depth += (code[at] == '{') - (code[at] == '}');
    if (depth <= 0 && (ends_with_brace || code[at] == ';'))
      return at + 1;
  }
  return at;
}

static void add_words(GHashTable *words, const char *text, size_t length) {
  for (size_t at = 0; at < length; at++) {
    const size_t n_letters = strspn(text + at, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
    if (n_letters > 0)
      g_hash_table_add(words, g_strndup(text + at, n_letters));
    at += n_letters;
  }
}

static WplItem item_at(const char *code, size_t start, const GRegex *function) {
  WplItem item = {start, end_of_item(code, start)};
  g_autofree char *whole = g_strndup(code + start, item.end - start);
  g_autofree char *head = g_strndup(whole, strcspn(whole, "{"));
  g_autoptr(GMatchInfo) match = NULL;
  if (!g_str_has_prefix(head, "typedef") && g_regex_match(function, head, 0, &match)) {
    item.name = g_match_info_fetch(match, 2);
    item.parameters = g_match_info_fetch(match, 3);
  }
  item.is_kernel = item.name && strstr(head, "__global__") && strchr(whole, '{');
  item.is_for_host = !matches(ON_DEVICE, whole) && (item.name || matches(ON_HOST, whole));
  return item;
}

static void item_clear(void *item) {
  g_free(((WplItem *)item)->name);
  g_free(((WplItem *)item)->parameters);
}

/* A function is declared before it is used, so one pass from the end finds all that are. A second
 * finds the definitions that follow their prototypes. */
static void keep_what_is_called(GArray *items, const char *code, GHashTable *words) {
  for (size_t step = 0; step < 2 * (size_t)items->len; step++) {
    WplItem *item = &g_array_index(items, WplItem, items->len - 1 - step % items->len);
    if (item->is_for_host && item->name && g_hash_table_contains(words, item->name)) {
      g_autofree char *whole = g_strndup(code + item->start, item->end - item->start);
      item->is_for_host = matches(ON_HOST "|<<<|\\b(exit|fprintf|rand|malloc)\\s*\\(", whole);
    }
    if (!item->is_for_host)
      add_words(words, code + item->start, item->end - item->start);
  }
}

GArray *wpl_items_of(const char *code, const char *macros) {
  g_autoptr(GRegex) function = g_regex_new(FUNCTION, G_REGEX_RAW, 0, NULL);
  g_autoptr(GHashTable) words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  GArray *items = g_array_new(FALSE, FALSE, sizeof(WplItem));
  g_array_set_clear_func(items, item_clear);
  for (size_t at = strspn(code, " \t\n"); code[at]; at += strspn(code + at, " \t\n")) {
    const WplItem item = item_at(code, at, function);
    g_array_append_val(items, item);
    at = item.end;
  }
  add_words(words, macros, strlen(macros));
  keep_what_is_called(items, code, words);
  return items;
}
