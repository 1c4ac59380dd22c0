/* clang's syntax tree of a person's text, with clang's names for the kinds of node. */
#pragma once

#include "base/base.h"

/* A node is followed in memory by all that lie below it. No string is NULL. */
typedef struct {
  const char *kind;
  const char *name; /* its own, or that of what it refers to */
  const char *type;
  const char *detail; /* an operator, with _ before a postfix one; a value; a storage class */
  uint64_t id;        /* of a declaration */
  uint64_t target;    /* the declaration that it refers to */
  int64_t begin;      /* these two are offsets in the text */
  int64_t end;
  uint32_t spelling; /* never 0, and the same wherever one macro's expression is used */
  size_t n_below;
} WplNode;

typedef struct {
  char *lines;
  GArray *nodes; /* of WplNode; the first is the root */
} WplSyntax;

/* Each line is a node: its depth and the members above, between tabs. Whatever else the lines hold,
 * the result is a tree. */
WplSyntax *wpl_syntax_new(const char *lines);
void wpl_syntax_free(WplSyntax *syntax);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WplSyntax, wpl_syntax_free)

#define WPL_FOR_EACH_CHILD(child, node)                                                            \
  for (const WplNode *(child) = (node) + 1; (child) <= (node) + (node)->n_below;                   \
       (child) += 1 + (child)->n_below)

#define WPL_FOR_EACH_BELOW(each, node)                                                             \
  for (const WplNode *(each) = (node) + 1; (each) <= (node) + (node)->n_below; (each)++)

static inline bool wpl_node_is(const WplNode *node, const char *kind) {
  return g_str_equal(node->kind, kind);
}

size_t wpl_node_count_children(const WplNode *node);

/* Where there is no such child, these give a node of no kind. */
const WplNode *wpl_node_child(const WplNode *node, size_t index);
const WplNode *wpl_node_last_child(const WplNode *node);

/* The first child of that kind, or NULL. */
const WplNode *wpl_node_find(const WplNode *node, const char *kind);

/* Whether it changes its first child: by =, by += and its kin, or by ++ or --. */
bool wpl_node_assigns(const WplNode *node);

/* Whether it is a cast, brackets or the like, around its last child. */
bool wpl_node_is_wrapper(const WplNode *node);

/* What lies inside all such. */
const WplNode *wpl_node_unwrap(const WplNode *node);
