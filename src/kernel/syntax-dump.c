#include "kernel/syntax-dump.h"

#include "base/i18n.h"
#include "formats/json.h"
#include "kernel/build-folder.h"
#include "kernel/prelude.h"
#include "toolchain/clang.h"

#include <inttypes.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>

#define MAX_LINES_BYTES (32 * WPL_MIB)

/* A node's members come before its children, so one node is gathered at a time. */
typedef struct {
  char *kind;
  char *name;
  char *type;
  char *detail;
  char *id;
  char *target;
  char *begin;
  char *end;
  char *end_length;
  char *spelt_begin; /* these two lie in a macro's definition, if the node comes from one */
  char *spelt_end;
  char *is_postfix;
} Members;

/* Where clang's JSON has each. Of two, the one that comes first is kept. */
static const struct {
  const char *path;
  size_t offset;
} places[] = {
#define PLACE(path, member)                                                                        \
  { path, offsetof(Members, member) }
    PLACE("kind", kind),
    PLACE("name", name),
    PLACE("referencedDecl.name", name),
    PLACE("type.desugaredQualType", type),
    PLACE("type.qualType", type),
    PLACE("opcode", detail),
    PLACE("value", detail),
    PLACE("storageClass", detail),
    PLACE("argType.desugaredQualType", detail),
    PLACE("argType.qualType", detail),
    PLACE("id", id),
    PLACE("referencedDecl.id", target),
    PLACE("range.begin.offset", begin),
    PLACE("range.begin.expansionLoc.offset", begin),
    PLACE("range.end.offset", end),
    PLACE("range.end.expansionLoc.offset", end),
    PLACE("range.end.tokLen", end_length),
    PLACE("range.end.expansionLoc.tokLen", end_length),
    PLACE("range.begin.spellingLoc.offset", spelt_begin),
    PLACE("range.end.spellingLoc.offset", spelt_end),
    PLACE("isPostfix", is_postfix),
};

typedef struct {
  GString *lines;
  int64_t text_offset;
  GString *path;  /* of the member at hand, from its node */
  GArray *opened; /* of int: for each open container, the path's length, or a mark from below */
  size_t depth;   /* of nodes */
  Members members;
  bool is_gathering;
} Condenser;

enum {
  NODE = -1,
  CHILDREN = -2,
};

static int64_t offset_of(const Condenser *self, const char *digits) {
  return digits ? g_ascii_strtoll(digits, NULL, 10) - self->text_offset : WPL_UNKNOWN;
}

static void forget_members(Condenser *self) {
  for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
    g_clear_pointer(&G_STRUCT_MEMBER(char *, &self->members, places[i].offset), g_free);
  self->is_gathering = false;
}

static void write_node(Condenser *self) {
  const Members *node = &self->members;
  if (!self->is_gathering)
    return;
  g_autofree char *spelt =
      g_strjoin(" ", node->kind ?: "", node->detail ?: "", node->spelt_begin ?: node->begin ?: "",
                node->spelt_end ?: node->end, NULL);
  g_string_append_printf(
      self->lines, "%zu\t%s\t%s\t%s\t%s%s\t%s\t%s\t%" PRId64 "\t%" PRId64 "\t%u\n", self->depth,
      node->kind ?: "", node->name ?: "", node->type ?: "", node->is_postfix ? "_" : "",
      node->detail ?: "", g_str_has_suffix(node->kind ?: "", "Decl") ? node->id ?: "" : "",
      node->target ?: "", offset_of(self, node->begin),
      offset_of(self, node->end) + g_ascii_strtoll(node->end_length ?: "0", NULL, 10),
      g_str_hash(spelt));
  forget_members(self);
}

static void take_value(Condenser *self, const WplJsonToken *token) {
  for (size_t i = 0; i < G_N_ELEMENTS(places) && self->is_gathering; i++) {
    char **member = &G_STRUCT_MEMBER(char *, &self->members, places[i].offset);
    if (!*member && g_str_equal(places[i].path, self->path->str))
      *member =
          token->event == WPL_JSON_TRUE
              ? g_strdup("1")
              : g_strdelimit(g_utf8_make_valid(token->text, (gssize)token->length), "\t\r\n", ' ');
  }
}

static bool on_token(void *data, const WplJsonToken *token, GError **error) {
  Condenser *self = data;
  const int around =
      self->opened->len > 0 ? g_array_index(self->opened, int, self->opened->len - 1) : CHILDREN;
  int mark = (int)self->path->len;
  switch (token->event) {
  case WPL_JSON_KEY:
    g_string_truncate(self->path, (size_t)MAX(around, 0));
    g_string_append_printf(self->path, "%s%.*s", around > 0 ? "." : "", (int)token->length,
                           token->text);
    break;
  case WPL_JSON_OBJECT:
  case WPL_JSON_ARRAY:
    if (around == CHILDREN) {
      mark = NODE;
      self->depth++;
      self->is_gathering = true;
    } else if (around == NODE && g_str_equal(self->path->str, "inner")) {
      mark = CHILDREN;
      write_node(self);
    }
    g_array_append_val(self->opened, mark);
    break;
  case WPL_JSON_END:
    if (around == NODE) {
      write_node(self);
      self->depth--;
    }
    g_array_set_size(self->opened, self->opened->len - 1);
    break;
  case WPL_JSON_NULL:
  case WPL_JSON_FALSE:
    break;
  default:
    take_value(self, token);
  }
  return self->lines->len < MAX_LINES_BYTES ||
         wpl_fail(error, WPL_CAUSE_TOO_BIG,
                  _("The text’s macros and templates make too much code."));
}

/* clang may break off, or dump more after a stray brace. The compiler then says what is wrong. */
static bool condense(GInputStream *dump, Condenser *self, GCancellable *cancellable,
                     GError **error) {
  g_autoptr(WplJsonParser) parser = wpl_json_parser_new(on_token, self);
  g_autoptr(GError) cause = NULL;
  char bytes[65536];
  wpl_json_parser_allow_any_depth(parser);
  wpl_json_parser_allow_any_bytes(parser);
  gssize length = 0;
  while ((length = g_input_stream_read(dump, bytes, sizeof bytes, cancellable, error)) > 0 &&
         wpl_json_parser_feed(parser, bytes, (size_t)length, &cause))
    ;
  forget_members(self);
  return length >= 0 && (!cause || cause->code != WPL_CAUSE_TOO_BIG ||
                         wpl_fail(error, WPL_CAUSE_TOO_BIG, "%s", cause->message));
}

/* A clang that reads the headers, and then waits for a text. */
typedef struct {
  WplBuildFolder *folder;
  GSubprocess *process;
} Parser;

static void parser_free(Parser *self) {
  if (self->process) {
    g_subprocess_force_exit(self->process);
    g_subprocess_wait(self->process, NULL, NULL);
    g_object_unref(self->process);
  }
  g_clear_pointer(&self->folder, wpl_build_folder_remove);
  g_free(self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Parser, parser_free)

static Parser *parser_new(GError **error) {
  g_autoptr(Parser) self = g_new0(Parser, 1);
  self->folder = wpl_build_folder_new(error);
  g_autoptr(WplClang) clang = self->folder ? wpl_clang_new(self->folder, error) : NULL;
  self->process = clang ? wpl_clang_start_dump(clang, WPL_TEXT_NAMESPACE, error) : NULL;
  return self->process ? g_steal_pointer(&self) : NULL;
}

static _Atomic(Parser *) ready;

void wpl_syntax_dump_get_ready(void) {
  if (!ready)
    ready = parser_new(NULL);
}

void wpl_syntax_dump_stand_down(void) {
  Parser *parser = atomic_exchange(&ready, NULL);
  if (parser)
    parser_free(parser);
}

char *wpl_syntax_dump(const WplSource *source, GCancellable *cancellable, GError **error) {
  g_autoptr(Parser) parser = atomic_exchange(&ready, NULL) ?: parser_new(error);
  if (!parser)
    return NULL;
  g_autofree char *prelude = wpl_prelude_for(source->text, true);
  g_autofree char *head = g_strconcat(strstr(source->code, "swap") ? "#include <utility>\n" : "",
                                      prelude, "namespace " WPL_TEXT_NAMESPACE " {\n", NULL);
  g_autofree char *whole = g_strconcat(head, source->text, "\n\n}\n", NULL);
  GOutputStream *text = g_subprocess_get_stdin_pipe(parser->process);
  /* A clang that has ended gives an empty dump, and is found out when it compiles. */
  signal(SIGPIPE, SIG_IGN);
  g_output_stream_write_all(text, whole, strlen(whole), NULL, cancellable, NULL);
  g_output_stream_close(text, NULL, NULL);

  g_autoptr(GString) lines = g_string_new(NULL);
  g_autoptr(GString) member = g_string_new(NULL);
  g_autoptr(GArray) opened = g_array_new(FALSE, FALSE, sizeof(int));
  return condense(g_subprocess_get_stdout_pipe(parser->process),
                  &(Condenser){lines, (int64_t)strlen(head), member, opened}, cancellable, error)
             ? g_string_free(g_steal_pointer(&lines), FALSE)
             : NULL;
}
