#include "kernel/syntax.h"

#include <string.h>

static const WplNode nothing = {"", "", "", "", .spelling = 1};

static const char *next_field(char **line) {
  return strsep(line, "\t") ?: "";
}

static WplNode read_node(char *line) {
  WplNode node = {0};
  node.kind = next_field(&line);
  node.name = next_field(&line);
  node.type = next_field(&line);
  node.detail = next_field(&line);
  node.id = g_ascii_strtoull(next_field(&line), NULL, 16);
  node.target = g_ascii_strtoull(next_field(&line), NULL, 16);
  node.begin = g_ascii_strtoll(next_field(&line), NULL, 10);
  node.end = g_ascii_strtoll(next_field(&line), NULL, 10);
  node.spelling = (uint32_t)g_ascii_strtoull(next_field(&line), NULL, 10) ?: 1;
  return node;
}

static void close_down_to(GArray *nodes, GArray *open, size_t depth) {
  for (; open->len > depth; g_array_set_size(open, open->len - 1)) {
    const guint index = g_array_index(open, guint, open->len - 1);
    g_array_index(nodes, WplNode, index).n_below = nodes->len - 1 - index;
  }
}

WplSyntax *wpl_syntax_new(const char *lines) {
  WplSyntax *self = g_new0(WplSyntax, 1);
  g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(guint));
  char *rest = self->lines = g_strdup(lines);
  self->nodes = g_array_new(FALSE, FALSE, sizeof(WplNode));
  for (char *line; (line = strsep(&rest, "\n")) && *line;) {
    const size_t depth = g_ascii_strtoull(next_field(&line), NULL, 10);
    const WplNode node = read_node(line);
    close_down_to(self->nodes, open, MAX(depth, 2) - 1);
    g_array_append_val(open, self->nodes->len);
    g_array_append_val(self->nodes, node);
  }
  close_down_to(self->nodes, open, 0);
  if (self->nodes->len == 0)
    g_array_append_val(self->nodes, nothing);
  return self;
}

void wpl_syntax_free(WplSyntax *syntax) {
  g_free(syntax->lines);
  g_array_unref(syntax->nodes);
  g_free(syntax);
}

size_t wpl_node_count_children(const WplNode *node) {
  size_t count = 0;
  WPL_FOR_EACH_CHILD (child, node)
    count++;
  return count;
}

const WplNode *wpl_node_child(const WplNode *node, size_t index) {
  WPL_FOR_EACH_CHILD (child, node)
    if (index-- == 0)
      return child;
  return &nothing;
}

const WplNode *wpl_node_last_child(const WplNode *node) {
  return wpl_node_child(node, wpl_node_count_children(node) - 1);
}

const WplNode *wpl_node_find(const WplNode *node, const char *kind) {
  WPL_FOR_EACH_CHILD (child, node)
    if (wpl_node_is(child, kind))
      return child;
  return NULL;
}

bool wpl_node_assigns(const WplNode *node) {
  return wpl_node_is(node, "CompoundAssignOperator") ||
         (g_str_has_suffix(node->kind, "Operator") &&
          (g_str_equal(node->detail, "=") || strstr(node->detail, "++") ||
           strstr(node->detail, "--")));
}

bool wpl_node_is_wrapper(const WplNode *node) {
  static const char *const kinds[] = {"ParenExpr",
                                      "ConstantExpr",
                                      "ExprWithCleanups",
                                      "CXXBindTemporaryExpr",
                                      "MaterializeTemporaryExpr",
                                      "SubstNonTypeTemplateParmExpr",
                                      NULL};
  return g_str_has_suffix(node->kind, "CastExpr") || g_strv_contains(kinds, node->kind);
}

const WplNode *wpl_node_unwrap(const WplNode *node) {
  while (wpl_node_is_wrapper(node))
    node = wpl_node_last_child(node);
  return node;
}
