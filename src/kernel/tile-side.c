#include "kernel/tile-side.h"

#include <string.h>

#define MAX_SIDE 32
#define MAX_PADDING 4

/* Whether it is threadIdx's x or y and no more, itself or through one variable. */
static bool is_thread_index(const WplOutline *outline, const WplFunction *kernel,
                            const WplNode *index) {
  const WplNode *variable = wpl_outline_declaration(outline, wpl_node_unwrap(index));
  WPL_FOR_EACH_BELOW (each, kernel->node)
    if (variable && wpl_node_assigns(each) &&
        wpl_outline_declaration(outline, wpl_node_unwrap(wpl_node_child(each, 0))) == variable)
      return false;
  const WplNode *value = variable ?: index;
  bool names_it = false;
  WPL_FOR_EACH_BELOW (each, value) {
    if (g_str_has_suffix(each->kind, "Operator"))
      return false;
    names_it |= g_str_equal(each->name, "threadIdx");
  }
  return names_it && !g_str_has_suffix(wpl_node_unwrap(value)->kind, "Operator");
}

/* 0 if the array is no such square. */
static int64_t side_of(const WplOutline *outline, const WplNode *array) {
  const char *first_bracket = strchr(array->type, '[');
  const int64_t rows = first_bracket ? g_ascii_strtoll(first_bracket + 1, NULL, 10) : 0;
  const int64_t columns = rows > 0 ? wpl_outline_type(outline, array->type).length / rows : 0;
  return rows <= MAX_SIDE && columns >= rows && columns <= rows + MAX_PADDING ? rows : 0;
}

static bool names_number(const WplOutline *outline, int64_t number) {
  WPL_FOR_EACH_BELOW (each, &g_array_index(outline->syntax->nodes, WplNode, 0))
    if (wpl_node_is(each, "IntegerLiteral") && g_ascii_strtoll(each->detail, NULL, 10) == number)
      return true;
  return false;
}

int64_t wpl_tile_side(const WplOutline *outline, const WplFunction *kernel, int64_t usual_height) {
  int64_t side = 0;
  WPL_FOR_EACH_BELOW (each, kernel->node) {
    if (!wpl_node_is(each, "BinaryOperator") || !g_str_equal(each->detail, "="))
      continue;
    const WplNode *element = wpl_node_unwrap(wpl_node_child(each, 0));
    const WplNode *row = wpl_node_unwrap(wpl_node_child(element, 0));
    const WplNode *array =
        wpl_outline_declaration(outline, wpl_node_unwrap(wpl_node_child(row, 0)));
    if (!wpl_node_is(element, "ArraySubscriptExpr") || !wpl_node_is(row, "ArraySubscriptExpr") ||
        !array || !wpl_node_find(array, "CUDASharedAttr"))
      continue;
    const int64_t own = side_of(outline, array);
    if (own == 0 || (side > 0 && own != side) ||
        !is_thread_index(outline, kernel, wpl_node_child(row, 1)) ||
        !is_thread_index(outline, kernel, wpl_node_child(element, 1)))
      return 0;
    side = own;
  }
  return names_number(outline, usual_height) ? 0 : side;
}
