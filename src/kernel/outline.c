#include "kernel/outline.h"

#include "kernel/syntax-dump.h"

#include <string.h>

#define MAX_ALIASES 8
#define MAX_CALL_DEPTH 8
#define MAX_FUNCTIONS 512

/* Leaves the words of the type itself, and notes the rest. */
static char *take_apart(const char *spelling, WplType *type) {
  static const char *const ignored[] = {"", "volatile", "restrict", "__restrict", "struct", NULL};
  g_autofree char *head = g_strndup(spelling, strcspn(spelling, "*["));
  g_auto(GStrv) words = g_strsplit_set(head, " &", -1);
  GString *base = g_string_new(NULL);
  for (const char *at = spelling; *at; at++) {
    if (*at == '*' && type->is_pointer)
      g_string_assign(base, "*");
    type->is_pointer |= *at == '*';
    if (*at == '[')
      type->length =
          MAX(type->length, 1) * CLAMP(g_ascii_strtoll(at + 1, NULL, 10), 0, 1 << 20) % INT32_MAX;
  }
  for (GStrv word = words; *word; word++) {
    const char *colon = strrchr(*word, ':');
    type->is_const |= g_str_equal(*word, "const");
    if (!g_str_equal(*word, "const") && !g_strv_contains(ignored, *word))
      g_string_append_printf(base, "%s%s", base->len > 0 ? " " : "", colon ? colon + 1 : *word);
  }
  return g_string_free(base, FALSE);
}

static WplType type_within(const WplOutline *self, const char *spelling, const WplNode *template) {
  WplType type = {WPL_ELEMENT_OTHER, .type_parameter = WPL_UNKNOWN};
  for (size_t i = 0; spelling && i < MAX_ALIASES; i++) {
    g_autofree char *base = take_apart(spelling, &type);
    for (size_t j = 0; template && j < wpl_node_count_children(template); j++)
      if (wpl_node_is(wpl_node_child(template, j), "TemplateTypeParmDecl") &&
          g_str_equal(wpl_node_child(template, j)->name, base))
        type.type_parameter = (int)j;
    type.element = wpl_element_of_type(base);
    spelling = type.element == WPL_ELEMENT_OTHER && type.type_parameter == WPL_UNKNOWN
                   ? g_hash_table_lookup(self->aliases, base)
                   : NULL;
  }
  return type;
}

WplType wpl_outline_type(const WplOutline *outline, const char *spelling) {
  return type_within(outline, spelling, NULL);
}

const WplNode *wpl_outline_declaration(const WplOutline *outline, const WplNode *reference) {
  return g_hash_table_lookup(outline->by_id, &reference->target);
}

/* A call may refer to a declaration without a body, or after an error only to a name. */
const WplFunction *wpl_outline_callee(const WplOutline *outline, const WplNode *reference) {
  const WplNode *declared = wpl_outline_declaration(outline, reference);
  const WplFunction *found = NULL;
  if (declared ? !wpl_node_is(declared, "FunctionDecl")
               : !wpl_node_is(reference, "UnresolvedLookupExpr"))
    return NULL;
  for (size_t i = 0; i < outline->functions->len; i++) {
    const WplFunction *each = wpl_outline_function(outline, i);
    if (each->node == declared)
      return each;
    if (!found && g_str_equal(each->node->name, reference->name) &&
        (!declared || g_str_equal(each->node->type, declared->type)))
      found = each;
  }
  return found;
}

bool wpl_outline_has_work(const WplOutline *outline, const WplNode *node, bool or_allocates) {
  for (const WplNode *each = node; each <= node + node->n_below; each++) {
    const WplFunction *callee = *each->name ? wpl_outline_callee(outline, each) : NULL;
    if (wpl_node_is(each, "CUDAKernelCallExpr") || (callee && callee->launches) ||
        (or_allocates &&
         (g_str_has_prefix(each->name, "cudaMalloc") || (callee && callee->allocates))))
      return true;
  }
  return false;
}

/* The parameter through which an expression reaches memory, as `out` in `&out[i].x`, or NULL. */
static WplFunctionParameter *base_of(WplFunction *function, const WplNode *node) {
  for (node = wpl_node_unwrap(node); node->n_below > 0;)
    node = wpl_node_unwrap(wpl_node_child(node, 0));
  size_t index = 0;
  WPL_FOR_EACH_CHILD (child, function->node)
    if (wpl_node_is(child, "ParmVarDecl") && index++ < WPL_MAX_PARAMETERS &&
        child->id == node->target)
      return &function->parameters[index - 1];
  return NULL;
}

static void note_use(WplFunction *function, const WplNode *node) {
  const WplNode *first = wpl_node_unwrap(wpl_node_child(node, 0));
  const bool is_operator = g_str_has_suffix(node->kind, "Operator");
  const bool assigns = wpl_node_assigns(node);
  const bool is_atomic = wpl_node_is(node, "CallExpr") && g_str_has_prefix(first->name, "atomic");
  const bool indexes = (wpl_node_is(node, "ArraySubscriptExpr") ||
                        (is_operator && g_str_equal(node->detail, "+"))) &&
                       !wpl_node_is(wpl_node_unwrap(wpl_node_child(node, 1)), "IntegerLiteral");
  WplFunctionParameter *parameter = is_atomic ? base_of(function, wpl_node_child(node, 1))
                                    : assigns || indexes ? base_of(function, first)
                                                         : NULL;
  if (!parameter || !parameter->type.is_pointer)
    return;
  parameter->is_written |= is_atomic || (assigns && first->n_below > 0);
  parameter->is_indexed |= indexes && first->n_below == 0;
}

static void note_product(WplFunction *function, const WplNode *node) {
  if (!wpl_node_is(node, "BinaryOperator") || !g_str_equal(node->detail, "*"))
    return;
  WplFunctionParameter *factors[2];
  for (size_t i = 0; i < 2; i++) {
    const WplNode *factor = wpl_node_unwrap(wpl_node_child(node, i));
    factors[i] = factor->n_below == 0 ? base_of(function, factor) : NULL;
  }
  if (!factors[0] != !factors[1])
    (factors[0] ?: factors[1])->is_stride = true;
}

static char *expression_for(const char *scope, const WplNode *node, const WplNode *template) {
  GString *text = g_string_new(scope);
  size_t index = 0;
  g_string_append(text, node->name);
  WPL_FOR_EACH_CHILD (child, node) {
    if (!wpl_node_is(child, "TemplateArgument"))
      continue;
    const char *type = template ? wpl_node_child(template, index)->type : "";
    g_string_append(text, index++ == 0 ? "<" : ", ");
    if (*child->type)
      g_string_append(text, child->type);
    else
      g_string_append_printf(text, *type ? "(%s)%s" : "%s%s", type, child->detail);
  }
  g_string_replace(text, WPL_TEXT_NAMESPACE "::", "", 0);
  return g_string_free(g_string_append(text, index > 0 ? ">" : ""), FALSE);
}

static void add_function(WplOutline *self, const char *scope, const WplNode *node,
                         const WplNode *template) {
  const WplNode *body = wpl_node_find(node, "CompoundStmt");
  if (!wpl_node_is(node, "FunctionDecl") || !body || self->functions->len == MAX_FUNCTIONS)
    return;
  WplFunction *function = g_new0(WplFunction, 1);
  *function = (WplFunction){node, wpl_node_find(node, "TemplateArgument") ? NULL : template,
                            expression_for(scope, node, template),
                            wpl_node_find(node, "CUDAGlobalAttr") != NULL};
  WPL_FOR_EACH_CHILD (child, node)
    if (wpl_node_is(child, "ParmVarDecl") && function->n_parameters++ < WPL_MAX_PARAMETERS)
      function->parameters[function->n_parameters - 1] =
          (WplFunctionParameter){child->name, type_within(self, child->type, function->pattern_of)};
  WPL_FOR_EACH_BELOW (each, body) {
    const bool has_groups = g_str_has_prefix(each->name, "this_");
    note_use(function, each);
    note_product(function, each);
    function->uses_y |= has_groups || g_str_equal(each->name, "__read_y");
    function->uses_blocks |= has_groups || g_str_equal(each->name, "blockIdx");
  }
  g_ptr_array_add(self->functions, function);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_CALL_DEPTH
static void add_scope(WplOutline *self, const WplNode *parent, const char *scope, size_t depth) {
  WPL_FOR_EACH_CHILD (node, parent) {
    if ((wpl_node_is(node, "NamespaceDecl") || wpl_node_is(node, "LinkageSpecDecl")) &&
        depth < MAX_CALL_DEPTH) {
      g_autofree char *inner = g_strconcat(scope, node->name, *node->name ? "::" : "", NULL);
      g_ptr_array_add(self->scopes, (void *)node);
      add_scope(self, node, inner, depth + 1);
      continue;
    }
    g_ptr_array_add(self->declarations, (void *)node);
    if (wpl_node_is(node, "TypedefDecl") || wpl_node_is(node, "TypeAliasDecl"))
      g_hash_table_insert(self->aliases, (char *)node->name, (char *)node->type);
    add_function(self, scope, node, NULL);
    if (wpl_node_is(node, "FunctionTemplateDecl"))
      WPL_FOR_EACH_CHILD (child, node)
        add_function(self, scope, child, node);
  }
}

/* What a function does, those that call it do too. */
static void follow_calls(const WplOutline *self, WplFunction *function) {
  WPL_FOR_EACH_BELOW (each, function->node) {
    const WplFunction *callee = *each->name ? wpl_outline_callee(self, each) : NULL;
    function->launches |= wpl_node_is(each, "CUDAKernelCallExpr") || (callee && callee->launches);
    function->allocates |=
        g_str_has_prefix(each->name, "cudaMalloc") || (callee && callee->allocates);
    function->uses_y |= callee && callee->uses_y;
    function->uses_blocks |= callee && callee->uses_blocks;
  }
}

static void function_free(void *function) {
  g_free(((WplFunction *)function)->expression);
  g_free(function);
}

WplOutline *wpl_outline_new(const char *lines) {
  WplOutline *self = g_new0(WplOutline, 1);
  *self = (WplOutline){wpl_syntax_new(lines),
                       g_ptr_array_new(),
                       g_ptr_array_new(),
                       g_ptr_array_new_with_free_func(function_free),
                       g_hash_table_new(g_int64_hash, g_int64_equal),
                       g_hash_table_new(g_str_hash, g_str_equal)};
  const WplNode *root = &g_array_index(self->syntax->nodes, WplNode, 0);
  WPL_FOR_EACH_BELOW (node, root) {
    if (node->id && (node->n_below > 0 || !g_hash_table_contains(self->by_id, &node->id)))
      g_hash_table_insert(self->by_id, (void *)&node->id, (void *)node);
    self->has_dynamic_shared |=
        g_str_equal(node->detail, "extern") && wpl_node_find(node, "CUDASharedAttr");
  }
  add_scope(self, root, "", 0);
  for (size_t i = 0; i < (size_t)MAX_CALL_DEPTH * self->functions->len; i++)
    follow_calls(self, g_ptr_array_index(self->functions, i % self->functions->len));
  return self;
}

void wpl_outline_free(WplOutline *outline) {
  g_ptr_array_unref(outline->declarations);
  g_ptr_array_unref(outline->scopes);
  g_ptr_array_unref(outline->functions);
  g_hash_table_unref(outline->by_id);
  g_hash_table_unref(outline->aliases);
  wpl_syntax_free(outline->syntax);
  g_free(outline);
}
