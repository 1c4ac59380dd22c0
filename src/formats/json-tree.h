/* A small JSON value held in memory. Whatever is large is streamed past it. */
#pragma once

#include "formats/json.h"

#define WPL_JSON_MAX_TREE_BYTES (64 * WPL_MIB)

typedef struct WplJson WplJson;

struct WplJson {
  WplJsonEvent type;
  char *key;  /* if it is a member of an object */
  char *text; /* of a string or a number; valid UTF-8 */
  GPtrArray *children;
};

void wpl_json_free(void *json);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WplJson, wpl_json_free)

/* NULL if the member is missing or null, or if `object` is NULL or no object. */
const WplJson *wpl_json_member(const WplJson *object, const char *key);

/* NULL unless the member is a string. */
const char *wpl_json_string(const WplJson *object, const char *key);

/* 0 unless `array` is an array. */
size_t wpl_json_length(const WplJson *array);

static inline const WplJson *wpl_json_item(const WplJson *array, size_t index) {
  return g_ptr_array_index(array->children, index);
}

/* As wpl_json_token_to_count(); NULL counts as null. */
bool wpl_json_to_count(const WplJson *json, int64_t *count);

/* Grows a tree from tokens. Start it zeroed. */
typedef struct {
  WplJson *root;
  WplJson *open[WPL_JSON_MAX_DEPTH]; /* the containers that have not ended, outermost first */
  size_t depth;
  char *key; /* of the value that comes next */
  int64_t held_bytes;
} WplJsonBuilder;

bool wpl_json_builder_add(WplJsonBuilder *builder, const WplJsonToken *token, GError **error);

/* Takes the last value out of the innermost open container. */
WplJson *wpl_json_builder_take_last(WplJsonBuilder *builder);

void wpl_json_builder_clear(WplJsonBuilder *builder);
